import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);

function near(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export const WEB_DIR = near("../../web/dist");
export const EXAMPLES_DIR = near("../../../examples");

/** The declarations that a job gets from "millrace". */
export function apiDeclarationsPath(): string {
  return require.resolve("@millrace/engine/api").replace(/\.js$/, ".d.ts");
}

export function nodeDeclarationsPath(): string {
  return require.resolve("@types/node/package.json").replace(/package\.json$/, "index.d.ts");
}

export function typeScriptVersion(): string {
  return versionIn(require.resolve("typescript/package.json"));
}

export function millraceVersion(): string {
  return versionIn(near("../package.json"));
}

function versionIn(manifestPath: string): string {
  return (JSON.parse(readFileSync(manifestPath, "utf8")) as { version: string }).version;
}
