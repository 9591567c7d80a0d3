import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { joinGroup, messageOf, openSharedFolder, publishStatus, removeOldStatuses, UsageError } from "@millrace/engine";
import { brokerLabel, INSTANCE_STATUS_VERSION, type InstanceStatus } from "@millrace/shared";
import { describeInProcess } from "../../processes/ask-process.ts";
import { EXIT } from "../exit-status.ts";
import { loadJob } from "../load-job.ts";
import { checkFiles } from "../run/check-files.ts";
import { DATABASE_VARIABLE } from "../run/flags/invoke-flags.ts";
import { durationMs } from "../run/run-options.ts";
import { brokerInputsOf, checkResults, flagsOfPartition } from "./bindings.ts";
import type { InstanceFlags } from "./flags.ts";
import { InstanceFiles } from "./instance-files.ts";
import { OwnedPartitions } from "./owned-partitions.ts";

const LEASE_MS = { default: 10_000, least: 1000, most: 3_600_000 };
const PUBLISH_EVERY_MS = 1000;
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function runInstance(path: string, flags: InstanceFlags): Promise<void> {
  delete process.env.MILLRACE_TOKEN;
  delete process.env[DATABASE_VARIABLE];
  const leaseMs = durationMs("--lease", flags.lease) ?? LEASE_MS.default;
  if (leaseMs < LEASE_MS.least || leaseMs > LEASE_MS.most) throw new UsageError("--lease must be from 1s to 1h");
  if (flags.dataDir === "") throw new UsageError("The data directory needs a name");
  const compiled = await loadJob(path, flags.check);
  const job = await describeInProcess(compiled, Object.fromEntries(flags.set ?? []));
  if (job.partitions === undefined)
    throw new UsageError(
      `"${job.name}" isn't partitioned, so it has no instances. Declare { partitions: N } in job(…)`,
    );
  const inputs = brokerInputsOf(flags, job);
  checkResults(flags, job);
  checkFiles(path, flagsOfPartition(flags, 0));
  const layout = await openSharedFolder(flags.dataDir, job);
  const self = {
    id: randomUUID(),
    group: flags.group ?? job.name.replace(/[^\w-]/g, "_").slice(0, 100),
    layout,
    leaseMs,
  };

  const print = (text: string | Uint8Array): void => void process.stderr.write(text);
  const files = new InstanceFiles(flags);
  const stopper = new AbortController();
  const failures: unknown[] = [];
  const owner = new OwnedPartitions({ compiled, flags, files, print }, (error) => fail(error));
  const stop = (): void => {
    void owner.stop();
    stopper.abort();
  };
  const fail = (error: unknown): void => {
    failures.push(error);
    stop();
  };
  const broker = brokerLabel({ ...inputs[0], topic: "" });
  const [host, startedAtMs] = [hostname(), Date.now()];
  let trouble: string | null = null;
  const status = (): InstanceStatus => ({
    ...{ version: INSTANCE_STATUS_VERSION, id: self.id, name: flags.name ?? host, host, pid: process.pid, broker },
    state: stopper.signal.aborted ? "stopping" : "running",
    ...{ trouble, startedAtMs, atMs: Date.now(), leaseMs, partitions: owner.statuses },
  });
  const onTrouble = (now: string | null): void => {
    trouble = now;
    print(`${broker} ${now === null ? "works again" : `is being retried: ${now}`}\n`);
  };

  stopOnSignal(stop, print);
  print(`Joining the group "${self.group}" at ${broker}, which shares ${layout.partitions} partitions.\n`);
  const publisher = new AbortController();
  const publishing = keepPublishing(flags.dataDir, status, publisher.signal).catch(fail);
  await joinGroup({ inputs, self, owner, signal: stopper.signal, onTrouble }).catch(fail);
  await owner.stop();
  publisher.abort();
  await publishing;

  if (failures.length > 0) {
    files.abandon();
    await publishStatus(flags.dataDir, { ...status(), state: "failed", trouble: messageOf(failures[0]) }).catch(
      () => {},
    );
    throw failures[0];
  }
  const last: InstanceStatus = { ...status(), state: "stopped", partitions: owner.final };
  files.finish(last);
  await publishStatus(flags.dataDir, last);
}

/** A second signal ends the process as a kill does, which loses nothing either. */
function stopOnSignal(stop: () => void, print: (text: string) => void): void {
  const listener = (signal: (typeof SIGNALS)[number]): void => {
    for (const each of SIGNALS) process.off(each, listener);
    process.exitCode = EXIT[signal];
    print("Stopping: handing the partitions over. Press Ctrl-C again to end at once.\n");
    stop();
  };
  for (const signal of SIGNALS) process.on(signal, listener);
}

/** An instance that can't write to the shared folder is of no use, so that is a failure. */
async function keepPublishing(dataDir: string, status: () => InstanceStatus, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await publishStatus(dataDir, status());
    await removeOldStatuses(dataDir);
    await sleep(Math.min(PUBLISH_EVERY_MS, status().leaseMs / 4), undefined, { signal }).catch(() => {});
  }
}
