import { performance } from "node:perf_hooks";
import { Client, type QueryArrayConfig, type QueryArrayResult } from "pg";
import { DISPLACED, timedOut, type CallError } from "../call-error.ts";
import { classify, spoilsConnection } from "./postgres-errors.ts";

/*
 * One pipelined connection. A call's statements are written one after the other, with no other call's between them,
 * and PostgreSQL works through them in that order. So a call's clock starts only when those before it are answered.
 *
 * The server cancels a statement at the time-out, and the pipeline goes on. If not even that is heard, the connection
 * is closed: the call at its head has timed out, and those behind it are only displaced.
 */

export interface Query {
  readonly text: string;
  readonly values?: (string | null)[];
}

export interface Exchange {
  readonly results: QueryArrayResult<(string | null)[]>[];
  readonly sentAtMs: number;
  /** When the exchange before it ended. */
  readonly turnAtMs: number;
}

/** The time for the server's own cancellation to arrive. */
const GRACE_MS = 1000;
const AS_TEXT = { getTypeParser: () => String };
/** Only BEGIN READ WRITE can write, so no statement does without its receipt. */
const SESSION = "SET default_transaction_read_only = on; SET TimeZone = 'UTC'; SET DateStyle = 'ISO'";

export class Connection {
  /** Exchanges that are not answered yet. */
  load = 0;
  /** When the first of them got its turn. */
  turnAtMs = 0;
  /** A transaction is open, and waits for its next statements. */
  isHeld = false;
  private readonly client: Client;
  /** By text. A statement goes unnamed while its first use is under way, since that may fail to prepare it. */
  private readonly prepared = new Map<string, { config: QueryArrayConfig; state: "new" | "tried" | "ready" }>();
  private timeoutMs = 0;
  private watchdog: NodeJS.Timeout | undefined;
  /** Once it was closed from this side: what the next unanswered exchange fails with. */
  private closedWith: CallError | null = null;

  constructor(
    url: string,
    timeoutMs: number,
    private readonly onClose: () => void,
  ) {
    this.client = new Client({
      connectionString: url,
      pipeline: true,
      types: AS_TEXT,
      keepAlive: true,
      connectionTimeoutMillis: timeoutMs + GRACE_MS,
      fallback_application_name: "millrace",
    });
    this.client.on("error", () => this.close(null));
  }

  /** Whether what is sent now joins a write that is about to leave. */
  get isGathering(): boolean {
    return this.client.connection.stream.writableCorked > 0;
  }

  async open(timeoutMs: number): Promise<void> {
    await this.client.connect();
    await this.send([{ text: SESSION }], timeoutMs);
  }

  /** Rejects with a CallError for the first query that fails, once all are answered. */
  send(queries: readonly Query[], timeoutMs: number): Promise<Exchange> {
    const sentAtMs = performance.now();
    const { stream } = this.client.connection;
    if (!this.isGathering) {
      // All calls of this turn leave in one write.
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    if (timeoutMs !== this.timeoutMs) this.setTimeLimit(timeoutMs);
    if (this.load++ === 0) this.startTurn(sentAtMs);
    return new Promise((resolve, reject) => {
      const results: Exchange["results"] = [];
      let firstError: Error | undefined;
      const collect = (error: Error | undefined, result: Exchange["results"][number]): void => {
        firstError ??= error ?? undefined;
        if (results.push(result) < queries.length) return;
        const { turnAtMs } = this;
        this.load--;
        this.startTurn(performance.now());
        if (firstError) reject(this.failureOf(firstError, timeoutMs, sentAtMs));
        else resolve({ results, sentAtMs, turnAtMs });
      };
      for (const query of queries) this.submit(query, collect);
    });
  }

  /** With null, unanswered exchanges fail with whatever has broken the connection. */
  close(failure: CallError | null = DISPLACED): void {
    this.closedWith ??= failure;
    clearTimeout(this.watchdog);
    this.onClose();
    // An idle connection says goodbye, but nothing waits for a server that may be gone.
    const { stream } = this.client.connection;
    if (this.load === 0 && failure && stream.writable && this.timeoutMs > 0) this.client.end(() => {});
    stream.destroy();
  }

  private submit({ text, values }: Query, collect: (error: Error | undefined, result: QueryArrayResult) => void): void {
    if (!values) return this.client.query({ text, rowMode: "array" }, collect);
    let statement = this.prepared.get(text);
    if (!statement) {
      statement = { config: { text, name: `millrace${this.prepared.size}`, rowMode: "array" }, state: "new" };
      this.prepared.set(text, statement);
    }
    if (statement.state === "tried") return this.client.query({ text, values, rowMode: "array" }, collect);
    // pg copies a config's own members, slowly, and keeps its prototype.
    const config = Object.create(statement.config) as QueryArrayConfig;
    config.values = values;
    if (statement.state === "ready") return this.client.query(config, collect);
    statement.state = "tried";
    this.client.query(config, (error, result) => {
      statement.state = error ? "new" : "ready";
      collect(error, result);
    });
  }

  private failureOf(error: Error, timeoutMs: number, sentAtMs: number): CallError {
    const { closedWith } = this;
    if (closedWith) {
      this.closedWith = DISPLACED;
      return closedWith;
    }
    const failure = classify(error, timeoutMs, performance.now() - sentAtMs);
    if (spoilsConnection(error)) this.close();
    return failure;
  }

  private setTimeLimit(timeoutMs: number): void {
    this.timeoutMs = timeoutMs;
    const limits = `SET statement_timeout = ${timeoutMs}; SET idle_in_transaction_session_timeout = ${timeoutMs + GRACE_MS}`;
    this.client.query(limits, () => {});
    clearTimeout(this.watchdog);
    // If this thread was busy, the answer may be waiting to be read.
    this.watchdog = setTimeout(() => setImmediate(() => this.checkTurn()), timeoutMs + GRACE_MS).unref();
  }

  private startTurn(nowMs: number): void {
    this.turnAtMs = nowMs;
    if (this.load > 0) this.watchdog?.refresh();
  }

  private checkTurn(): void {
    const isOverdue = this.load > 0 && performance.now() - this.turnAtMs > this.timeoutMs + GRACE_MS / 2;
    if (isOverdue) this.close(timedOut("silent", this.timeoutMs));
  }
}
