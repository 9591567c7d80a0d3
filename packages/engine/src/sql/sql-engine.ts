import type { SqlLimits, SqlResult, SqlTable } from "@millrace/shared";
import { once, EventEmitter } from "node:events";
import { resolve } from "node:path";
import { UsageError } from "../errors.ts";
import type { Cut, CutArchive, Wanted } from "../runtime/cuts/cut.ts";
import { encodeSaved } from "../storage/index.ts";
import { checkedLimits, outOfTime } from "./limits.ts";
import type { SqlTask, StoredState } from "./protocol.ts";
import { SqlProcess } from "./sql-process.ts";

/** Further queries wait their turn, so that together they take at most this many times the memory limit. */
const MAX_PROCESSES = 4;
const KEEP_IDLE_MS = 60_000;

/** A cut as `encodeCut` gives it, for a job in another process. */
export type EncodedCut = readonly Uint8Array[];

/** What a query can read. */
export interface SqlSource {
  /** A `Run` will do, running or not. Its archives come with it. */
  readonly job?: { cut(wanted: Wanted): Promise<Cut | EncodedCut> } | StoredState;
  readonly archives?: readonly CutArchive[];
}

export interface SqlOptions extends Partial<SqlLimits> {
  readonly signal?: AbortSignal;
}

export function encodeCut(cut: Cut): EncodedCut {
  return encodeSaved(cut);
}

/** Runs ad hoc SQL in processes of its own, so that no query can harm the caller's. One that is idle doesn't keep it alive. */
export class SqlEngine {
  private readonly busy = new Set<SqlProcess>();
  private idle: { process: SqlProcess; timer: NodeJS.Timeout } | null = null;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private closings = 0;

  /** Rejects with a UsageError for a wrong query or a limit that it hit, and with the signal's reason if cancelled. */
  query(source: SqlSource, sql: string, options: SqlOptions = {}): Promise<SqlResult> {
    return this.perform(source, sql, options) as Promise<SqlResult>;
  }

  tables(source: SqlSource, options: SqlOptions = {}): Promise<SqlTable[]> {
    return this.perform(source, null, options) as Promise<SqlTable[]>;
  }

  /** Ends every query, also those that wait their turn. */
  async close(): Promise<void> {
    this.closings++;
    const idle = this.takeIdle();
    await Promise.all([...this.busy, ...(idle ? [idle] : [])].map((each) => each.kill()));
  }

  private async perform({ job, archives = [] }: SqlSource, sql: string | null, options: SqlOptions): Promise<unknown> {
    const { signal } = options;
    const limits = checkedLimits(options);
    const { closings } = this;
    for (;;) {
      signal?.throwIfAborted();
      if (this.closings !== closings) throw new Error("The query was ended");
      if (this.busy.size < MAX_PROCESSES) break;
      // It would reject with an error of its own, in place of the signal's reason.
      await once(this.events, "free", { signal }).catch(() => undefined);
    }
    const process = this.takeIdle() ?? new SqlProcess();
    this.busy.add(process);
    const task: SqlTask = {
      sql,
      limits,
      state: job && "cut" in job ? "running" : (job ?? null),
      archives: archives.map((archive) => ({ ...archive, folder: resolve(archive.folder) })),
    };
    const cancel = (): void => void process.kill(signal?.reason as Error);
    signal?.addEventListener("abort", cancel);
    let timer: NodeJS.Timeout | undefined;
    try {
      await process.ready;
      timer = setTimeout(() => void process.kill(new UsageError(outOfTime(limits))), limits.timeLimitMs);
      return await process.perform(task, async (wanted) => {
        const cut = job && "cut" in job ? await job.cut(wanted) : [];
        return "tables" in cut ? encodeCut(cut) : cut;
      });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      this.putBack(process);
    }
  }

  private takeIdle(): SqlProcess | null {
    const { idle } = this;
    this.idle = null;
    clearTimeout(idle?.timer);
    return idle?.process.isAlive ? idle.process : null;
  }

  private putBack(process: SqlProcess): void {
    this.busy.delete(process);
    if (this.idle || !process.isAlive) void process.kill();
    else this.idle = { process, timer: setTimeout(() => void this.takeIdle()?.kill(), KEEP_IDLE_MS).unref() };
    this.events.emit("free");
  }
}
