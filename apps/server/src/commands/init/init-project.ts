import { UsageError } from "@millrace/engine";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { PACKAGE_DIR, TEMPLATE_DIR } from "../../locations.ts";
import { causeOf, systemCodeOf } from "../../system-error.ts";

interface Manifest {
  dependencies?: Record<string, string | undefined>;
  devDependencies?: Record<string, string | undefined>;
}

export function initProject(dir: string): void {
  const files = new Map([["package.json", `${JSON.stringify(newManifest(dir), null, 2)}\n`]]);
  // npm leaves a .gitignore out of a package.
  for (const name of readdirSync(TEMPLATE_DIR))
    files.set(name.replace(/^gitignore$/, ".gitignore"), readFileSync(join(TEMPLATE_DIR, name), "utf8"));
  for (const [name, text] of files)
    console.log(`${create(dir, name, text) ? "created" : "kept   "}  ${join(dir, name)}`);

  const steps = [...installSteps(dir), "npx vitest run", "npx millrace run job.ts"];
  console.log(
    `\nNext${resolve(dir) === resolve() ? "" : `, in ${dir}`}:\n${steps.map((step) => `  ${step}`).join("\n")}`,
  );
}

/** False if the file is there already. */
function create(dir: string, name: string, text: string): boolean {
  try {
    mkdirSync(dir, { recursive: true });
  } catch (error) {
    throw new UsageError(`Can't make the folder ${dir}: ${causeOf(error)}`);
  }
  try {
    writeFileSync(join(dir, name), text, { flag: "wx" });
    return true;
  } catch (error) {
    if (systemCodeOf(error) === "EEXIST") return false;
    throw new UsageError(`Can't write ${join(dir, name)}: ${causeOf(error)}`);
  }
}

function newManifest(dir: string): object {
  const name = basename(resolve(dir))
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join("-");
  return {
    name: name === undefined || name === "millrace" ? "jobs" : name,
    private: true,
    type: "module",
    scripts: { start: "millrace serve", test: "vitest run", typecheck: "tsc", deploy: "millrace deploy job.ts" },
    dependencies: { millrace: ownOrigin(dir) },
    devDependencies: tools(),
  };
}

/** In the versions that Millrace is tested with. */
function tools(): Record<string, string | undefined> {
  const own = dependenciesIn(PACKAGE_DIR);
  return Object.fromEntries(["@types/node", "typescript", "vitest"].map((name) => [name, own[name]]));
}

/** Where this copy was installed from, be it a version, a git URL or a tarball. A checkout or a global copy can't tell. */
function ownOrigin(dir: string): string | undefined {
  const [hostDir] = resolve(PACKAGE_DIR).split(`${sep}node_modules${sep}`);
  const origin = dependenciesIn(hostDir).millrace;
  if (!origin?.startsWith("file:")) return origin;
  return `file:${relative(dir, resolve(hostDir, origin.slice("file:".length))).replaceAll(sep, "/")}`;
}

function installSteps(dir: string): string[] {
  const listed = dependenciesIn(dir);
  const missing = Object.entries(tools()).flatMap(([name, range]) => (listed[name] ? [] : `"${name}@${range}"`));
  const steps = [
    ...(listed.millrace ? [] : ["npm install MILLRACE    # the tarball that npm pack makes, or the git URL"]),
    ...(missing.length > 0 ? [`npm install --save-dev ${missing.join(" ")}`] : []),
  ];
  return steps.length > 0 ? steps : ["npm install"];
}

function dependenciesIn(dir: string): Record<string, string | undefined> {
  try {
    const manifest = JSON.parse(readFileSync(join(dir, "package.json"), "utf8")) as Manifest;
    return { ...manifest.dependencies, ...manifest.devDependencies };
  } catch {
    return {};
  }
}
