import type { StateDiff } from "@millrace/shared";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import { readNewestSnapshot } from "../durability/snapshots.ts";
import { loadJob } from "../load-job.ts";
import type { TypedValues } from "../parameters.ts";
import { loadDeployed, migrate } from "./migrate.ts";
import { isSameVersion, VERSION_PART, type SavedVersion } from "./version.ts";

/**
 * What deploying this code would do to the state in a data directory, as of its newest snapshot. It changes nothing
 * and takes no lock, so the job may be running.
 */
export async function diffState(dataDir: string, compiled: CompiledJob, params: TypedValues = {}): Promise<StateDiff> {
  const edited = { compiled, params, job: loadJob(compiled, params) };
  const snapshot = await readNewestSnapshot(dataDir);
  const deployed = snapshot?.parts.get(VERSION_PART) as SavedVersion | undefined;
  if (!snapshot || !deployed || isSameVersion(deployed, edited))
    return { isSameCode: true, changes: [], dropsData: false, isRefused: false };
  return migrate(loadDeployed(deployed), edited, snapshot, false).diff;
}
