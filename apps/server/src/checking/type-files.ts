import { readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { TypeFile } from "../api/job-types.ts";
import { apiDeclarationsPath } from "../locations.ts";

const RELATIVE_IMPORT = /(from |import\(|import )"(\.[^"]*)\.[jt]s"/g;

/** The engine's built declarations that the job API reaches, laid out as an installed package. */
export function readTypeFiles(): TypeFile[] {
  const distDir = dirname(dirname(apiDeclarationsPath()));
  const files = [{ path: "index.d.ts", text: 'export * from "./api/index.js";\n' }];
  const reached = new Set(["api/index.d.ts"]);
  for (const path of reached) {
    const text = readFileSync(join(distDir, path), "utf8");
    for (const [, , module] of text.matchAll(RELATIVE_IMPORT)) {
      reached.add(posix.join(posix.dirname(path), `${module}.d.ts`));
    }
    files.push({ path, text: text.replace(RELATIVE_IMPORT, '$1"$2.js"') });
  }
  return files.map(({ path, text }) => ({ path: `node_modules/millrace/${path}`, text }));
}
