import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Plugin } from "vite";

/** Puts a gzipped copy beside each script and style sheet, for the server to send. */
export function gzipAssets(): Plugin {
  return {
    name: "gzip-assets",
    async writeBundle({ dir = "" }, bundle) {
      const paths = Object.keys(bundle).flatMap((name) => (/\.(js|css)$/.test(name) ? join(dir, name) : []));
      await Promise.all(
        paths.map(async (path) => writeFile(`${path}.gz`, await promisify(gzip)(await readFile(path)))),
      );
    },
  };
}
