// Lays the built workspace out in dist/, as the npm package ships it. No file is rewritten: each lies as deep as in
// the workspace, so relative paths hold, and Node finds @millrace/* in a node_modules that is the package's own.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, StepError } from "./commands.js";
import { thirdPartyNotices } from "./notices.js";

const DIST = join(ROOT, "dist");

/** The packages that run in Node. */
const PARTS = [
  { from: "apps/server", to: "server", files: ["package.json", "bin", "dist", "flink", "template"] },
  { from: "packages/engine", to: "node_modules/@millrace/engine", files: ["package.json", "dist"] },
  { from: "packages/shared", to: "node_modules/@millrace/shared", files: ["package.json", "dist"] },
];

export function assemble() {
  const faults = dependencyFaults();
  if (faults.length > 0) throw new StepError(faults.join("\n"));
  rmSync(DIST, { recursive: true, force: true });
  for (const { from, to, files } of [...PARTS, { from: "apps/web", to: "web", files: ["dist"] }]) {
    for (const file of files) cpSync(join(ROOT, from, file), join(DIST, to, file), { recursive: true, filter });
  }
  writeFileSync(join(DIST, "THIRD-PARTY-NOTICES.txt"), thirdPartyNotices(join(ROOT, "apps/web")));
}

/** Source maps point at sources that the package doesn't have. */
function filter(path) {
  return !/\.(map|tsbuildinfo)$/.test(path);
}

/** npm installs only what the root's package.json lists, so that must be exactly what the parts need. */
export function dependencyFaults(dependenciesOf = readDependencies) {
  const listed = dependenciesOf(".");
  const needed = PARTS.flatMap(({ from }) =>
    Object.entries(dependenciesOf(from))
      .filter(([name]) => !name.startsWith("@millrace/"))
      .map(([name, range]) => ({ from, name, range })),
  );
  return [
    ...needed
      .filter(({ name, range }) => listed[name] !== range)
      .map(({ from, name, range }) => `${from} needs "${name}": "${range}". List it so in the root's package.json too`),
    ...Object.keys(listed)
      .filter((name) => !needed.some((each) => each.name === name))
      .map((name) => `The root's package.json lists "${name}", which no part of the package needs`),
  ];
}

function readDependencies(folder) {
  return JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8")).dependencies;
}
