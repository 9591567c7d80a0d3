import { messageOf } from "@millrace/engine";
import type { FlinkStatus } from "@millrace/shared";
import { formatFlinkJob } from "@millrace/shared/flink";
import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { FlinkRun } from "../api/flink-schemas.ts";
import type { FlinkRunStore } from "../catalog/flink-run-store.ts";
import { errorOf, type Answer } from "../failure.ts";
import { JobProcess } from "../processes/job-process.ts";
import { Unreachable, type FlinkCluster } from "./cluster.ts";
import type { FlinkPlan } from "./flink-plan.ts";
import { follow } from "./follow.ts";
import { resultsOf } from "./results.ts";
import type { Staged } from "./staging.ts";
import type { StagingOrder } from "./staging-process.ts";
import { submit } from "./submit.ts";

/** The server has been told to end. The job goes on without it. */
class LetGo extends Error {}

/** Takes one run on Flink from its inputs to its results, and keeps its record up to date. */
export class HostedFlinkRun {
  private readonly cancellation = new AbortController();
  private isLetGo = false;
  private staging: JobProcess<StagingOrder, Answer> | null = null;

  constructor(
    private readonly id: number,
    private readonly store: FlinkRunStore,
    private readonly cluster: FlinkCluster,
    private readonly plan: FlinkPlan,
    private readonly outputPath: string,
  ) {}

  start(order: StagingOrder, libraries: string): Promise<void> {
    return this.toTheEnd(async () => {
      const staged = await this.stage(order);
      if (!staged) return { phase: "cancelled" };
      const { events, rejected, late } = staged.totals;
      this.update({ phase: "submitting", staged: { events, leftOut: rejected + late, lastTs: staged.lastTs } });
      const job = this.plan.translate(staged.lastTs);
      this.store.keepSql(this.id, formatFlinkJob(job));
      const jobId = await submit(job, this.cluster, libraries);
      const unheard = { state: "CREATED", hasEnded: false, durationMs: 0, restarts: 0, checkpoints: 0 };
      this.update({ url: this.cluster.pageOf(jobId), status: { jobId, ...unheard, tasks: [], lastFailure: null } });
      return this.followOn(jobId);
    });
  }

  /** Goes on with a run that an earlier server had submitted. */
  resume({ status, phase }: FlinkRun): Promise<void> {
    if (phase === "cancelling") this.cancellation.abort();
    return this.toTheEnd(async () =>
      status
        ? this.followOn(status.jobId)
        : { phase: "failed", failure: "The server ended before Flink had taken the job" },
    );
  }

  cancel(): void {
    this.update({ phase: "cancelling" });
    this.cancellation.abort();
    this.staging?.kill();
  }

  letGo(): void {
    this.isLetGo = true;
    this.staging?.kill();
  }

  private async toTheEnd(work: () => Promise<Partial<FlinkRun>>): Promise<void> {
    let ending: Partial<FlinkRun>;
    let mayBeRunning = false;
    try {
      ending = await work();
    } catch (error) {
      if (this.isLetGo) return;
      mayBeRunning = error instanceof Error && error.cause instanceof Unreachable;
      ending = { phase: "failed", failure: messageOf(error) };
    }
    this.store.update(this.id, { ...ending, silence: undefined, endedAt: Date.now() });
    if (!mayBeRunning) await rm(this.plan.folder, { recursive: true, force: true }).catch(() => {});
  }

  /** Null if the run is cancelled meanwhile. */
  private async stage(order: StagingOrder): Promise<Staged | null> {
    let answer = null as Answer | null;
    const child = new JobProcess<StagingOrder, Answer>(new URL("./staging-process.js", import.meta.url), (message) => {
      answer = message;
      child.kill();
    });
    this.staging = child;
    child.send(order);
    const ending = await child.ended;
    if (this.cancellation.signal.aborted) return null;
    if (!answer) throw new Error(ending);
    if ("failure" in answer) throw errorOf(answer.failure);
    return answer.value as Staged;
  }

  private async followOn(jobId: string): Promise<Partial<FlinkRun>> {
    const record = (status: FlinkStatus): void => this.update({ phase: "running", status, silence: undefined });
    const goOn = (): void => {
      if (this.isLetGo) throw new LetGo();
    };
    const status = await follow(this.cluster, jobId, {
      onStatus: record,
      onSilence: ({ message }) => this.update({ silence: message }),
      onTurn: goOn,
      cancellation: this.cancellation.signal,
    });
    if (status.state === "FAILED") return { phase: "failed", failure: status.lastFailure };
    let outputRows = 0;
    const lines = resultsOf(this.plan, status, this.store.get(this.id).staged?.lastTs ?? 0);
    async function* counted(): AsyncIterable<string> {
      for await (const line of lines) {
        goOn();
        outputRows++;
        yield line;
      }
    }
    await pipeline(counted(), createWriteStream(this.outputPath));
    return { phase: status.state === "FINISHED" ? "finished" : "cancelled", outputRows };
  }

  private update(changes: Partial<FlinkRun>): void {
    this.store.update(this.id, { ...changes, ...(this.cancellation.signal.aborted && { phase: "cancelling" }) });
  }
}
