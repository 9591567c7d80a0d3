import { UsageError } from "../../errors.ts";
import { readSavedFile, REAL_DISK, writeSavedFile } from "../../storage/index.ts";
import { checkVersion } from "../../storage/storage-error.ts";
import type { Cut } from "./cut.ts";

const VERSION = 1;

/** Keeps a cut's tables and relations, for a run without a data directory. */
export async function writeCut(path: string, { batch, isAligned, tables }: Cut): Promise<void> {
  await writeSavedFile(REAL_DISK, path, "cut", { version: VERSION, batch, isAligned, tables });
}

export async function readCut(path: string): Promise<Cut> {
  const cut = (await readSavedFile(REAL_DISK, path, "cut")) as (Cut & { version: number }) | undefined;
  if (cut === undefined) throw new UsageError(`${path} isn't there`);
  checkVersion(path, cut.version, VERSION);
  return { ...cut, archives: [] };
}
