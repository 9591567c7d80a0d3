import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import type { OnResolveArgs, OnResolveResult, Plugin } from "esbuild";

export const PACKAGE_NAMESPACE = "package";

/**
 * Leaves a package to Node where it can, since addons and packages that read their own files work only so. The others
 * are bundled as if they were the job's files: those that `require` can't load, and those that build on the job API.
 */
export function packageImports(jobDir: string): Plugin {
  return {
    name: "package-imports",
    setup(build) {
      build.onResolve({ filter: /^[^.#/]/ }, (args) => {
        const { path, namespace, resolveDir } = args;
        if (path === "millrace" || isBuiltin(path) || namespace === PACKAGE_NAMESPACE) return { external: true };
        const file = isAbsolute(path) ? null : requiredFile(path, jobDir);
        const isForNode = file !== null && /\.([cm]?js|node)$/.test(file) && file === requiredFile(path, resolveDir);
        return isForNode && !needsJobApi(file) ? requireAtRunTime(args) : undefined;
      });
      // Without this module between, what a default import gives would depend on the importer's package.json.
      build.onLoad({ filter: /./, namespace: PACKAGE_NAMESPACE }, ({ path }) => ({
        contents: `export * from ${JSON.stringify(path)}; export { default } from ${JSON.stringify(path)};`,
      }));
    },
  };
}

export function requireAtRunTime({ path, kind }: OnResolveArgs): OnResolveResult {
  return kind.startsWith("require") ? { path, external: true } : { path, namespace: PACKAGE_NAMESPACE };
}

export function requiredFile(name: string, fromDir: string): string | null {
  try {
    return createRequire(join(fromDir, "job.js")).resolve(name);
  } catch {
    return null;
  }
}

/** Node might give such a package another copy of Millrace than the one that runs the job. */
function needsJobApi(path: string): boolean {
  const dir = dirname(path);
  if (dir === path) return false;
  const manifestPath = join(dir, "package.json");
  const manifest = (existsSync(manifestPath) ? JSON.parse(readFileSync(manifestPath, "utf8")) : {}) as Manifest;
  if (manifest.name === undefined) return needsJobApi(dir);
  return "millrace" in { ...manifest.dependencies, ...manifest.peerDependencies };
}

interface Manifest {
  name?: string;
  dependencies?: object;
  peerDependencies?: object;
}
