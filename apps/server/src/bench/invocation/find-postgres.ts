import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN_FOLDER = "/usr/lib/postgresql";

export const HOW_TO_INSTALL =
  "Install them (on Debian: sudo apt-get install postgresql), or set POSTGRES_BIN to the folder that has initdb and postgres.";

/** The folder with PostgreSQL's server programs. */
export function findPostgres(): string | undefined {
  const { POSTGRES_BIN, PATH = "" } = process.env;
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = POSTGRES_BIN
    ? [POSTGRES_BIN]
    : [...versions.map((version) => join(DEBIAN_FOLDER, version, "bin")), ...PATH.split(delimiter)];
  return folders.find((folder) => ["initdb", "postgres"].every((name) => existsSync(join(folder, name))));
}
