import type { ExecutionSettings, JobDescription } from "@millrace/shared";
import { appendFileSync, mkdirSync } from "node:fs";
import type { RelationRows, RunFailure } from "../api/types.ts";
import { failureOf, type Failure } from "../failure.ts";
import { JobProcess } from "../processes/job-process.ts";
import { ProcessLink } from "./process-link.ts";
import type { FromRun, Report, RunOrder, ToRun } from "./protocol.ts";
import { Requester } from "./requester.ts";
import type { RunFolder } from "./run-folder.ts";

/** How long a run that was told to stop may go without making headway. */
const STOP_GRACE_MS = 3000;
const MAX_LOG_BYTES = 2 ** 20;

export interface RunObserver {
  described(description: JobDescription): void;
  reported(report: Report): void;
  relationEnded(output: number, contents: RelationRows): void;
}

export interface RunEnding {
  status: "finished" | "stopped" | "failed";
  failure: RunFailure | null;
}

/** The server's hold on a run that hasn't ended. */
export class ActiveRun {
  readonly ended: Promise<RunEnding>;
  readonly requester = new Requester();
  /** A new one for each process of the run, and null while there is none. */
  link: ProcessLink | null = null;
  private readonly stopping = new AbortController();
  private child: JobProcess<ToRun, FromRun> | null = null;
  private earlySettings: Partial<ExecutionSettings> = {};
  private outcome: { failure: Failure | null } | null = null;
  private killTimer: NodeJS.Timeout | undefined;
  private saving = false;
  private inputEnded = false;
  private headway = 0;
  private logBytes = 0;

  constructor(
    order: Promise<RunOrder>,
    private readonly folder: RunFolder,
    private readonly observer: RunObserver,
  ) {
    this.ended = this.supervise(order)
      .catch(failureOf)
      .then((failure) => {
        if (failure)
          return { status: "failed", failure: { message: failure.message, diagnostics: failure.diagnostics } };
        return { status: this.inputEnded && this.outcome ? "finished" : "stopped", failure: null };
      });
  }

  /** Asks the first time and kills the second. */
  stop(): void {
    if (this.stopping.signal.aborted) return this.kill();
    this.stopping.abort();
    this.child?.send({ kind: "stop" });
    if (!this.saving) this.killTimer = setTimeout(() => this.kill(), STOP_GRACE_MS);
  }

  kill(): void {
    this.stopping.abort();
    this.child?.kill();
  }

  /** Resolves with the settings in force, or with those given if the process is yet to start. */
  async reconfigure(settings: Partial<ExecutionSettings>): Promise<Partial<ExecutionSettings>> {
    if (this.child) return this.requester.ask("reconfigure", settings);
    return (this.earlySettings = { ...this.earlySettings, ...settings });
  }

  /** The batches in the run's memory, after it has saved the batch `save`. None if it is too busy to say. */
  retained(save: number | null): Promise<number[]> {
    return this.requester.ask("retained", save).catch(() => []);
  }

  private async supervise(pendingOrder: Promise<RunOrder>): Promise<Failure | null> {
    const stopped = new Promise<null>((resolve) => this.stopping.signal.addEventListener("abort", () => resolve(null)));
    const order = await Promise.race([pendingOrder, stopped]);
    if (!order) return null;

    mkdirSync(this.folder.dir, { recursive: true });
    this.child = new JobProcess(
      new URL("./run-process.js", import.meta.url),
      (message) => this.guarded(() => this.receive(message)),
      (bytes) => this.guarded(() => this.log(bytes)),
    );
    this.child.send({ kind: "start", order: { ...order, settings: { ...order.settings, ...this.earlySettings } } });
    this.requester.open((message) => this.child?.send(message));
    this.link = new ProcessLink((message) => this.child?.send({ kind: "link", message }));
    const ending = await this.child.ended;
    this.link.onClose();
    this.link = null;
    clearTimeout(this.killTimer);
    this.requester.close();
    if (this.outcome) return this.outcome.failure;
    return this.stopping.signal.aborted ? null : failureOf(ending);
  }

  private receive(message: FromRun): void {
    switch (message.kind) {
      case "described":
        return this.observer.described(message.description);
      case "report":
        if ((headwayOf(message.report) > this.headway || isCalling(message.report)) && !this.saving)
          this.killTimer?.refresh();
        this.headway = headwayOf(message.report);
        return this.observer.reported(message.report);
      case "link":
        return this.link?.onMessage(message.message);
      case "answer":
        return this.requester.answer(message.id, message.answer);
      case "relation":
        return this.observer.relationEnded(message.output, message.contents);
      case "saving":
        this.saving = true;
        this.inputEnded = !this.stopping.signal.aborted;
        return clearTimeout(this.killTimer);
      case "ended":
        this.outcome ??= message;
        clearTimeout(this.killTimer);
        this.killTimer = setTimeout(() => this.child?.kill(), STOP_GRACE_MS);
    }
  }

  private log(bytes: Buffer): void {
    if (this.logBytes > MAX_LOG_BYTES) return;
    this.logBytes += bytes.length;
    appendFileSync(this.folder.pathOf("log"), bytes);
    if (this.logBytes > MAX_LOG_BYTES) appendFileSync(this.folder.pathOf("log"), "\n(The log ends at 1 MiB.)\n");
  }

  /** A result that can't be stored, as on a full disk, fails this run and not the server. */
  private guarded(store: () => void): void {
    try {
      store();
    } catch (error) {
      this.outcome ??= { failure: failureOf(error) };
      this.child?.kill();
    }
  }
}

/** A job that waits for calls isn't stuck: the engine gives them up if no answers come. */
function isCalling({ sample }: Report): boolean {
  return sample.invocations.some(({ inFlight }) => inFlight > 0);
}

/** Grows with every batch, output row and answered call. */
function headwayOf({ totals, sample }: Report): number {
  return sample.invocations.reduce((sum, { calls }) => sum + calls, totals.batches + totals.outputRows);
}
