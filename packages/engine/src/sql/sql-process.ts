import { fork, type ChildProcess } from "node:child_process";
import { UsageError } from "../errors.ts";
import type { Wanted } from "../runtime/cuts/cut.ts";
import { outOfMemory } from "./limits.ts";
import type { FromSql, SqlTask, ToSql } from "./protocol.ts";

/** A process can't load TypeScript, so this names the built file whether it runs from `src` or from `dist`. */
const SCRIPT = new URL("../../dist/sql/process-main.js", import.meta.url);
/** What a process needs in order to start. It gets no secret. */
const INHERITED = /^(PATH|SystemRoot|(DY)?LD_LIBRARY_PATH|ELECTRON_RUN_AS_NODE|MILLRACE_MAX_\w+)$/i;

/** The caller's end of a process that runs one query at a time. */
export class SqlProcess {
  readonly ready: Promise<void>;
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  private ending: Error | null = null;
  private listener!: { onMessage(message: FromSql): void; onEnd(error: Error): void };

  constructor() {
    const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
    this.child = fork(SCRIPT, {
      env: { ...Object.fromEntries(inherited), TZ: "UTC" },
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.ready = new Promise((resolve, onEnd) => (this.listener = { onMessage: () => resolve(), onEnd }));
    this.child.on("message", (message: FromSql) => this.listener.onMessage(message));
    this.exited = new Promise((resolve) => {
      const end = (cause: string): void => {
        void this.kill(new Error(`The query's process ${cause}`));
        resolve();
      };
      this.child.on("error", (error) => end(`failed: ${error.message}`));
      this.child.on("close", (status, signal) =>
        end(`ended early, ${signal ? `by ${signal}` : `with status ${status}`}`),
      );
    });
  }

  get isAlive(): boolean {
    return this.ending === null;
  }

  perform(task: SqlTask, cut: (wanted: Wanted) => Promise<readonly Uint8Array[]>): Promise<unknown> {
    if (this.ending) return Promise.reject(this.ending);
    this.keepCallerAlive(true);
    const answered = new Promise((resolve, reject) => {
      const onMessage = (message: FromSql): void => {
        if (message.kind === "answer") resolve(message.answer);
        if (message.kind === "failure") reject(new (message.isUsers ? UsageError : Error)(message.message));
        if (message.kind === "outOfMemory") void this.kill(new UsageError(outOfMemory(task.limits)));
        if (message.kind !== "wanted") return;
        cut(message.wanted).then(
          (parts) => this.send({ kind: "cut", parts }),
          (error: Error) => this.kill(error),
        );
      };
      this.listener = { onMessage, onEnd: reject };
      this.send({ kind: "task", task });
    });
    return answered.finally(() => this.keepCallerAlive(!this.isAlive));
  }

  /** The task under way rejects with `reason`. Resolves once the process is gone. */
  kill(reason = new Error("The query was ended")): Promise<void> {
    if (this.ending === null) {
      this.listener.onEnd((this.ending = reason));
      this.keepCallerAlive(true);
      this.child.kill("SIGKILL");
    }
    return this.exited;
  }

  private send(message: ToSql): void {
    // If the process is gone, its end tells of it.
    this.child.send(message, () => {});
  }

  private keepCallerAlive(isKept: boolean): void {
    for (const handle of [this.child, this.child.channel]) handle?.[isKept ? "ref" : "unref"]();
  }
}
