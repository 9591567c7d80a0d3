import { Console } from "node:console";
import { writeSync } from "node:fs";
import { Writable } from "node:stream";
import { parentPort, workerData } from "node:worker_threads";
import type { CompiledJob } from "../compiler/compile-job.ts";
import { serveTasks, type WorkerSetup } from "../threads/pool.ts";
import { Waiter } from "../threads/waiter.ts";
import { PHASES } from "../transactions/participant.ts";
import { WorkerGroup, type GroupMemory, type WorkerOptions } from "../transactions/worker-group.ts";
import { withPurityGuard } from "../user-code/purity.ts";
import { buildJob } from "./load-job.ts";
import type { TypedValues } from "./parameters.ts";

export interface WorkerJob extends WorkerOptions {
  readonly compiled: CompiledJob;
  readonly params: TypedValues;
}

const setup = workerData as WorkerSetup<WorkerJob>;
const { thread, threads, data } = setup;

// The coordinator has already printed whatever the job logs while it is built.
let isBuilt = false;
// A worker's own console needs its event loop, which never gets a turn here.
const standardError = new Writable({
  write(chunk: Buffer, _encoding, done): void {
    try {
      if (isBuilt) writeSync(2, chunk);
    } finally {
      done();
    }
  },
});
globalThis.console = new Console(standardError);

const { plan } = buildJob(data.compiled, data.params);
isBuilt = true;
// If the coordinator fails it ends the workers, so a worker has no health to check.
const waiter = new Waiter(() => {});
waiter.setThreads(threads);
const groups: WorkerGroup[] = [];

parentPort?.postMessage("ready");
serveTasks(setup, waiter, {
  receive(message): void {
    const memory = message as GroupMemory;
    if (groups[memory.group]) groups[memory.group].adopt(memory);
    else groups[memory.group] = new WorkerGroup(plan.groups[memory.group], memory, thread, waiter, data);
  },
  run: (task) => withPurityGuard(() => groups[Math.floor(task / PHASES)].work(task % PHASES, threads)),
});
