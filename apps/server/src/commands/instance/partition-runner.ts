import { formatCount } from "@millrace/shared/counts";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Epoch, type CompiledJob, type Grant } from "@millrace/engine";
import type { PartitionStatus } from "@millrace/shared";
import { errorOf, failureOf } from "../../failure.ts";
import { Pulse } from "../../processes/pulse.ts";
import { systemCodeOf } from "../../system-error.ts";
import { DEATHS_WITHOUT_PROGRESS } from "../run/run-job.ts";
import { flagsOfPartition } from "./bindings.ts";
import type { InstanceFlags } from "./flags.ts";
import type { InstanceFiles } from "./instance-files.ts";
import { PartitionMeter } from "./partition-meter.ts";
import type { Ending, FromPartition, PartitionThreadData, ToPartition } from "./partition-thread.ts";

/** How long a fenced owner waits to hear from the broker whether the partition is still its own. */
const RECLAIM_PAUSE_MS = 500;

export interface Surroundings {
  readonly compiled: CompiledJob;
  readonly flags: InstanceFlags;
  readonly files: InstanceFiles;
  print(text: string | Uint8Array): void;
}

/** Runs a partition for as long as one grant lasts. It has a thread of its own, so a job that loops costs no lease. */
export class PartitionRunner {
  /** True if it has stopped in good order, false if it was lost. Rejects if it fails. */
  readonly ended: Promise<boolean>;
  private epoch: Epoch | null = null;
  private meter = new PartitionMeter();
  private worker: Worker | null = null;
  private stopping: ToPartition | null = null;
  private isDropped = false;

  constructor(
    private readonly grant: Grant,
    private readonly around: Surroundings,
  ) {
    this.ended = this.run();
  }

  get status(): PartitionStatus {
    const { report, rates } = this.meter;
    const state = this.stopping ? "stopping" : report.state;
    return { partition: this.grant.partition, epoch: this.epoch?.number ?? 0, rates, ...report, state };
  }

  stop(dumpsState: boolean): void {
    this.stopping = { kind: "stop", dumpsState };
    this.worker?.postMessage(this.stopping);
  }

  drop(): void {
    this.isDropped = true;
    void this.worker?.terminate();
  }

  private async run(): Promise<boolean> {
    while (!this.isDropped) {
      const epoch = (this.epoch = await Epoch.claim(this.around.flags.dataDir, this.grant));
      try {
        await epoch?.inherit();
        if (epoch) return await this.runEpoch(epoch);
      } catch (error) {
        if (!epoch?.isSuperseded) throw error;
        this.say(`epoch ${epoch.number} is fenced, since another instance has claimed the partition`);
      }
      [this.epoch, this.meter] = [null, new PartitionMeter()];
      if (this.stopping) break;
      await sleep(RECLAIM_PAUSE_MS);
    }
    return false;
  }

  /** A thread that dies starts again, as in `millrace run`, so that the engine finds the event that it dies on. */
  private async runEpoch(epoch: Epoch): Promise<boolean> {
    for (let deaths = 0, furthest = 0; !this.isDropped;) {
      const ending = await this.attempt(epoch);
      if (this.isDropped) break;
      if (ending.kind === "stopped") return true;
      if (ending.kind === "failed") {
        const message = ending.failure.message.replace("(--set-aside ", `(--set-aside ${epoch.partition}:`);
        throw errorOf({ ...ending.failure, message: `Partition ${epoch.partition}: ${message}` });
      }
      const { committed, aborted, outputRows } = this.meter.report.totals;
      deaths = committed + aborted + outputRows > furthest ? 1 : deaths + 1;
      furthest = Math.max(furthest, committed + aborted + outputRows);
      if (this.stopping || deaths > DEATHS_WITHOUT_PROGRESS)
        throw new Error(`Partition ${epoch.partition}: ${ending.cause}`);
      this.say(`${ending.cause}. Starting again, to run that batch an event at a time.`);
    }
    return false;
  }

  private attempt({ partition, number }: Epoch): Promise<Ending> {
    const { compiled, flags, files, print } = this.around;
    const pulse = new Pulse();
    const own = { ...flagsOfPartition(flags, partition), dataDir: flags.dataDir };
    const workerData: PartitionThreadData = { compiled, flags: own, partition, epoch: number, pulseCells: pulse.cells };
    const script = new URL("./partition-thread.js", import.meta.url);
    const worker = (this.worker = new Worker(script, { workerData, stdout: true, stderr: true }));
    this.meter = new PartitionMeter();
    if (this.stopping) worker.postMessage(this.stopping);
    let ending: Ending | undefined;
    const end = (how: Ending): void => {
      ending ??= how;
      void worker.terminate();
    };
    for (const stream of [worker.stdout, worker.stderr]) stream.on("data", print);
    worker.on("message", (message: FromPartition) => {
      if (message.kind === "line") this.say(message.text);
      else if (message.kind === "report") {
        if (this.meter.report.state !== "running" && message.report.state === "running")
          this.say(`running as epoch ${number}, after ${formatCount(message.report.totals.events)} events`);
        this.meter.note(message.report);
      } else if (message.kind === "add" || message.kind === "sync")
        (message.kind === "add" ? files.add(message.to, message.lines) : files.sync()).then(
          () => worker.postMessage({ kind: "done", id: message.id } satisfies ToPartition),
          (error: unknown) => end({ kind: "failed", failure: failureOf(error) }),
        );
      else ending ??= message;
    });
    worker.on("error", (error) => {
      const isOutOfMemory = systemCodeOf(error) === "ERR_WORKER_OUT_OF_MEMORY";
      end(
        isOutOfMemory
          ? { kind: "died", cause: "The job ran out of memory" }
          : { kind: "failed", failure: failureOf(error) },
      );
    });
    const watch = pulse.watch((cause) => end({ kind: "died", cause }));
    return new Promise((resolve) =>
      worker.once("exit", () => {
        clearInterval(watch);
        resolve(ending ?? { kind: "died", cause: "The job called process.exit" });
      }),
    );
  }

  private say(text: string): void {
    this.around.print(`partition ${this.grant.partition}: ${text}\n`);
  }
}
