import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { INSTANCE_STATUS_VERSION, type InstanceStatus, type PartitionedJobStatus } from "@millrace/shared";
import { systemCodeOf, UsageError } from "../errors.ts";
import { REAL_DISK, storageFailure } from "../storage/index.ts";
import { checkVersion } from "../storage/storage-error.ts";
import { readLayout } from "./shared-folder.ts";

const FOLDER = "instances";
/** How long an instance that has failed or fallen silent stays listed. */
const KEPT_MS = 600_000;

/** Reads what the instances of the job in this shared folder have published. It changes nothing. */
export async function readInstances(dataDir: string): Promise<PartitionedJobStatus> {
  const layout = await readLayout(dataDir);
  if (layout === null) throw new UsageError(`No instance has used ${dataDir}. Name the --data-dir that they share`);
  const names = (await REAL_DISK.list(join(dataDir, FOLDER))).filter((name) => name.endsWith(".json"));
  const statuses = await Promise.all(names.map((name) => readStatus(join(dataDir, FOLDER, name))));
  const readAtMs = Date.now();
  const instances = statuses
    .filter((status) => status !== null)
    .map((status) => ({ ...status, isSilent: readAtMs - status.atMs > status.leaseMs }))
    .sort((a, b) => a.name.localeCompare(b.name) || a.startedAtMs - b.startedAtMs);
  const partitions: PartitionedJobStatus["partitions"] = Array.from({ length: layout.partitions }, () => null);
  for (const instance of instances)
    for (const report of instance.partitions)
      if (report.epoch > (partitions[report.partition]?.epoch ?? -1))
        partitions[report.partition] = { ...report, owner: instance.id };
  return { job: layout.job, readAtMs, instances, partitions };
}

/** A status is worth no sync. One that has stopped in good order leaves the list. */
export async function publishStatus(dataDir: string, status: InstanceStatus): Promise<void> {
  const path = join(dataDir, FOLDER, `${status.id}.json`);
  if (status.state === "stopped") return rm(path, { force: true });
  await mkdir(join(dataDir, FOLDER), { recursive: true });
  await writeFile(`${path}.draft`, `${JSON.stringify(status)}\n`, { mode: 0o600 });
  await rename(`${path}.draft`, path);
}

export async function removeOldStatuses(dataDir: string): Promise<void> {
  for (const name of await REAL_DISK.list(join(dataDir, FOLDER))) {
    const path = join(dataDir, FOLDER, name);
    const found = await stat(path).catch(() => null);
    if (found && Date.now() - found.mtimeMs > KEPT_MS) await rm(path, { force: true });
  }
}

/** Null if it has just gone, or a power cut has torn it. */
async function readStatus(path: string): Promise<InstanceStatus | null> {
  try {
    const status = JSON.parse(await readFile(path, "utf8")) as InstanceStatus;
    checkVersion(path, status.version, INSTANCE_STATUS_VERSION);
    return status;
  } catch (error) {
    if (error instanceof SyntaxError || systemCodeOf(error) === "ENOENT") return null;
    throw storageFailure("read", path, error);
  }
}
