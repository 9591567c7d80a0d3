import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { CallError, DISPLACED, timedOut } from "../call-error.ts";
import type { Answer, Reply } from "../database.ts";
import type { ProcessSetup, SqliteCall, SqliteOutcome } from "./protocol.ts";

/** Names the built file, whether this runs from `src` or from `dist`. */
const SCRIPT = fileURLToPath(new URL("../../../dist/invocation/sqlite/process-main.js", import.meta.url));
/** Smaller messages let this thread read one's outcomes while SQLite works on the next. */
const CALLS_PER_MESSAGE = 64;
const ENDED = new CallError("unavailable", "SQLite's process ended", { outcomeIsUnknown: true });

interface Pending {
  readonly call: SqliteCall;
  readonly resolve: (answer: Answer<Reply>) => void;
  readonly reject: (error: CallError) => void;
}

/** One life of the process that runs SQLite. */
export class SqliteProcess {
  ending: "killed" | "crashed" | null = null;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private readonly pending: Pending[] = [];
  private unsent: SqliteCall[] = [];

  constructor(private readonly setup: ProcessSetup) {
    const child = (this.child = fork(SCRIPT, [JSON.stringify(setup)], {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "pipe", "ignore", "ipc"],
    }));
    let overrun = "";
    child.on("message", (outcomes: SqliteOutcome[]) => this.settle(outcomes));
    // The output closes when the process is gone, and holds the watchdog's last word.
    child.stdout?.on("data", (text: Buffer) => (overrun += text.toString()));
    this.ended = Promise.all([child.stdout && once(child.stdout, "close"), once(child, "disconnect")])
      .catch(() => {})
      .then(() => this.failPending(Number(overrun)));
    child.on("error", () => {});
  }

  get isIdle(): boolean {
    return this.pending.length === 0;
  }

  send(call: SqliteCall): Promise<Answer<Reply>> {
    const count = this.unsent.push(call);
    if (count === 1) queueMicrotask(() => this.flush());
    if (count === CALLS_PER_MESSAGE) this.flush();
    return new Promise((resolve, reject) => this.pending.push({ call, resolve, reject }));
  }

  close(): Promise<void> {
    if (!this.isIdle) this.child.kill("SIGKILL");
    else if (this.child.connected) this.child.disconnect();
    return this.ended;
  }

  private flush(): void {
    // If it can't be sent, the process has ended, and that fails the calls.
    if (this.unsent.length > 0) this.child.send(this.unsent, () => {});
    this.unsent = [];
  }

  private settle(outcomes: readonly SqliteOutcome[]): void {
    this.pending.splice(0, outcomes.length).forEach(({ resolve, reject }, at) => {
      const outcome = outcomes[at];
      if ("value" in outcome) resolve(outcome);
      else reject(new CallError(outcome.isConflict ? "conflict" : "permanent", outcome.message));
    });
  }

  /** Only the call that brought the process down is charged with it. */
  private failPending(overrun: number): void {
    this.ending = overrun > 0 ? "killed" : "crashed";
    const firstIsCause = overrun === 0 && (this.setup.answersSingly || this.pending.length === 1);
    this.pending.splice(0).forEach(({ call, reject }, at) => {
      if (call.number !== overrun) reject(firstIsCause && at === 0 ? ENDED : DISPLACED);
      else reject(new CallError("slow", timedOut("slow", call.timeoutMs).message, { outcomeIsUnknown: true }));
    });
  }
}
