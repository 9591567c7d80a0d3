import type { JobDescription } from "@millrace/shared";
import { appendFileSync, mkdirSync, statSync } from "node:fs";
import type { RelationRows } from "../api/result-types.ts";
import { failureOf, type Failure } from "../failure.ts";
import { JobProcess } from "../processes/job-process.ts";
import { ProcessLink } from "./process-link.ts";
import type { FromRun, Mark, Report, RunOrder, ToRun } from "./protocol.ts";
import type { Requester } from "./requester.ts";
import { RunFolder } from "./run-folder.ts";

/** How long a run that was told to stop may go without making headway. */
const STOP_GRACE_MS = 3000;
const SNAPSHOT_GRACE_MS = 60_000;
const MAX_LOG_BYTES = 2 ** 20;

export interface RunObserver {
  /** The job as its code declares it, before its state is opened. */
  built(description: JobDescription): void;
  /** The process goes on from this mark, so whatever is stored beyond it will come again. */
  opened(mark: Mark): void;
  /** The state is in place. */
  started(): void;
  described(description: JobDescription): void;
  reported(report: Report): void;
  relationEnded(output: number, contents: RelationRows): void;
  /** Makes all that has been reported safe from a power cut. */
  sync(): void;
}

export type AttemptEnding =
  | { kind: "finished" | "stopped" }
  /** `failed` is the job's own word, and `crashed` a process that went without one. */
  | { kind: "failed" | "crashed"; failure: Failure };

/** The server's hold on one process of a run. */
export class RunAttempt {
  readonly ended: Promise<AttemptEnding>;
  readonly link = new ProcessLink((message) => this.send({ kind: "link", message }));
  hasStarted = false;
  private readonly child: JobProcess<ToRun, FromRun>;
  private readonly logPath: string;
  private outcome: { failure: Failure | null } | null = null;
  private killTimer: NodeJS.Timeout | undefined;
  private isStopping = false;
  private isBroken = false;
  private saving = false;
  private inputEnded = false;
  private headway = 0;
  private logBytes: number;

  constructor(
    order: RunOrder,
    private readonly observer: RunObserver,
    private readonly requester: Requester,
    private readonly onStarted: () => void,
  ) {
    mkdirSync(order.dir, { recursive: true });
    this.logPath = new RunFolder(order.dir).pathOf("log");
    this.logBytes = statSync(this.logPath, { throwIfNoEntry: false })?.size ?? 0;
    this.child = new JobProcess(
      new URL("./hosted/run-process.js", import.meta.url),
      (message) => this.guarded(() => this.receive(message)),
      (bytes) => this.guarded(() => this.log(bytes)),
    );
    this.send({ kind: "start", order });
    requester.open((message) => this.send(message));
    this.ended = this.child.ended.then((how) => this.end(how));
  }

  send(message: ToRun): void {
    this.child.send(message);
  }

  /** `willGoOn` if another process is to take over, so that no final results are needed. */
  stop(willGoOn: boolean): void {
    this.isStopping = true;
    this.send({ kind: "stop", willGoOn });
    if (!this.saving) this.killIn(STOP_GRACE_MS);
  }

  kill(): void {
    this.isStopping = true;
    this.child.kill();
  }

  private end(how: string): AttemptEnding {
    clearTimeout(this.killTimer);
    this.requester.close();
    this.link.onClose();
    if (this.outcome?.failure) return { kind: "failed", failure: this.outcome.failure };
    if (this.outcome && this.inputEnded) return { kind: "finished" };
    return this.isStopping ? { kind: "stopped" } : { kind: "crashed", failure: failureOf(how) };
  }

  private receive(message: FromRun): void {
    switch (message.kind) {
      case "link":
        return this.link.onMessage(message.message);
      case "built":
        return this.observer.built(message.description);
      case "opened":
        return this.observer.opened(message.mark);
      case "started":
        this.observer.started();
        this.hasStarted = true;
        return this.onStarted();
      case "described":
        return this.observer.described(message.description);
      case "report":
        if (headwayOf(message.report) > this.headway || isCalling(message.report)) this.killTimer?.refresh();
        this.headway = headwayOf(message.report);
        return this.observer.reported(message.report);
      case "sync":
        if (this.isStopping && !this.saving) this.killIn(SNAPSHOT_GRACE_MS);
        this.observer.sync();
        return this.send({ kind: "synced" });
      case "answer":
        return this.requester.answer(message.id, message.answer);
      case "relation":
        return this.observer.relationEnded(message.output, message.contents);
      case "saving":
        this.saving = true;
        this.inputEnded = message.inputEnded;
        clearTimeout(this.killTimer);
        this.killTimer = undefined;
        return;
      case "ended":
        this.outcome ??= message;
        this.killIn(STOP_GRACE_MS);
    }
  }

  private killIn(limitMs: number): void {
    clearTimeout(this.killTimer);
    this.killTimer = setTimeout(() => this.child.kill(), limitMs);
  }

  private log(bytes: Buffer): void {
    if (this.logBytes > MAX_LOG_BYTES) return;
    this.logBytes += bytes.length;
    appendFileSync(this.logPath, bytes);
    if (this.logBytes > MAX_LOG_BYTES) appendFileSync(this.logPath, "\n(The log ends at 1 MiB.)\n");
  }

  /** A result that can't be stored, as on a full disk, fails this run and not the server. */
  private guarded(store: () => void): void {
    // Once a report is lost, no later snapshot may be told that all is stored.
    if (this.isBroken) return;
    try {
      store();
    } catch (error) {
      this.isBroken = true;
      this.outcome ??= { failure: failureOf(error) };
      this.child.kill();
    }
  }
}

/** A job that waits for calls isn't stuck: the engine gives them up if no answers come. */
function isCalling({ latest }: Report): boolean {
  return latest.invocations.some(({ inFlight }) => inFlight > 0);
}

/** Grows with every batch, output row and answered call. */
function headwayOf({ totals, latest }: Report): number {
  return latest.invocations.reduce((sum, { calls }) => sum + calls, totals.batches + totals.outputRows);
}
