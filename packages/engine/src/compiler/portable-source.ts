import { readFile, realpath } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { JobError } from "../errors.ts";
import { carriedImportsOf, JOB_PATH, withCarriedImports, type CarriedFile } from "./carried-imports.ts";
import { isScript, readSource } from "./compile-job.ts";
import { bundle } from "./esbuild.ts";
import { PACKAGE_NAMESPACE, packageImports, requiredFile } from "./package-imports.ts";

/** It finds imports of types too, which a bundle has lost. A false find only costs the editor its type check. */
const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;

/**
 * A job file as one text that compiles on a machine without its project. The `external` packages are left to be
 * installed there. Throws a JobError or a UsageError.
 */
export async function portableSource(path: string, external: readonly string[] = []): Promise<string> {
  const source = await readSource({ path });
  const hasImports = [...source.matchAll(IMPORT)].some(([, name]) => !isEverywhere(name));
  if (isScript(path) || !hasImports || carriedImportsOf(source)) return source;

  const jobPath = await realpath(path);
  const files = await importedFiles(jobPath);
  const isExternal = (name: string): boolean => external.some((each) => `${name}/`.startsWith(`${each}/`));
  const names = Object.values(files).flatMap(({ imports }) =>
    Object.keys(imports).filter((name) => imports[name] === null && !isExternal(name)),
  );
  const packages = names.length > 0 ? await bundlePackages(new Set(names), dirname(jobPath), external) : undefined;
  return withCarriedImports(source, { files, packages });
}

function isEverywhere(name: string): boolean {
  return name === "millrace" || isBuiltin(name);
}

async function importedFiles(jobPath: string): Promise<Record<string, CarriedFile>> {
  const jobDir = dirname(jobPath);
  const { inputs } = await bundle({ entryPoints: [jobPath], plugins: [packageImports(jobDir)] });
  const isPackage = (input: string): boolean => input.startsWith(`${PACKAGE_NAMESPACE}:`);
  const pathOf = (input: string): string =>
    resolve(input) === jobPath ? JOB_PATH : relative(jobDir, input).replaceAll(sep, "/");

  const files: Record<string, CarriedFile> = {};
  for (const input of Object.keys(inputs).filter((each) => !isPackage(each))) {
    const imports = inputs[input].imports.flatMap(({ path, original = path, external, kind }) => {
      // esbuild also calls an import external if it was dropped as unused, or an optional file is missing.
      if (isEverywhere(original) || (external && (!kind.startsWith("require") || !requiredFile(path, jobDir))))
        return [];
      return [[original, external || isPackage(path) ? null : pathOf(path)] as const];
    });
    const text = pathOf(input) === JOB_PATH ? undefined : await readFile(input, "utf8");
    files[pathOf(input)] = { text, imports: Object.fromEntries(imports) };
  }
  return files;
}

async function bundlePackages(names: Set<string>, jobDir: string, external: readonly string[]): Promise<string> {
  const loaders = [...names].map((name) => `[${JSON.stringify(name)}]: () => require(${JSON.stringify(name)})`);
  try {
    const { code } = await bundle({
      stdin: { contents: `module.exports = { ${loaders.join(", ")} };`, resolveDir: jobDir },
      external: ["millrace", ...external],
      minify: true,
      keepNames: true,
    });
    return code;
  } catch (error) {
    if (!(error instanceof JobError)) throw error;
    const message = "A package can't be sent with the job. Install it on the server, and name it with --external";
    throw new JobError([...error.diagnostics, { message, location: null }]);
  }
}
