import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);

function near(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

// The npm package keeps these distances: see scripts/assemble.js.
export const PACKAGE_DIR = near("../../..");
export const WEB_DIR = near("../../web/dist");
export const EXAMPLES_DIR = near("../../../examples");
export const FLINK_SUBMITTER = near("../flink/Submit.java");
export const TEMPLATE_DIR = near("../template");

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
  return versionIn(join(PACKAGE_DIR, "package.json"));
}

function versionIn(manifestPath: string): string {
  return (JSON.parse(readFileSync(manifestPath, "utf8")) as { version: string }).version;
}
