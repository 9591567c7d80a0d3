import { performance } from "node:perf_hooks";
import { redactDatabaseUrl } from "@millrace/shared";
import { CallError, STOPPED } from "../call-error.ts";
import { Connection } from "./connection.ts";
import { describe } from "./postgres-errors.ts";

/** A connection that has been at one call for this long gets no more, while another is not. */
const STALLED_MS = 100;
/** Each write is a system call here and a wake-up there, so joining one is worth a somewhat longer line. */
const GATHERING_DISCOUNT = 0.6;
/** While some connections work, a failure to open another is left alone for this long. */
const REGROW_PAUSE_MS = 1000;

/** Spreads calls over connections, and replaces those that are lost. */
export class ConnectionPool {
  private readonly ready = new Set<Connection>();
  private readonly opening = new Set<Connection>();
  private waiters: { resolve: () => void; reject: (error: CallError) => void }[] = [];
  private regrowAtMs = 0;
  private isClosed = false;

  constructor(
    private readonly url: string,
    private readonly size: number,
  ) {}

  /** One connection must open. The others may fail, as when the server has no more to give. */
  async open(timeoutMs: number): Promise<void> {
    await this.use(timeoutMs, () => Promise.resolve());
    await Promise.all(Array.from({ length: this.size - 1 }, () => this.connect(timeoutMs)));
  }

  /** `send` is called at a moment at which the connection is free to take a transaction. */
  use<Value>(timeoutMs: number, send: (connection: Connection) => Promise<Value>): Promise<Value> {
    if (this.isClosed) return Promise.reject(STOPPED);
    const nowMs = performance.now();
    const { ready, opening } = this;
    const mayGrow = ready.size === 0 || (ready.size < this.size && nowMs >= this.regrowAtMs);
    const connection = this.leastLoaded(nowMs);
    const sent = connection
      ? send(connection)
      : new Promise<void>((resolve, reject) => this.waiters.push({ resolve, reject })).then(() =>
          this.use(timeoutMs, send),
        );
    if (mayGrow && opening.size === 0) void this.connect(timeoutMs);
    return sent;
  }

  idle(): Connection | undefined {
    return [...this.ready].find(({ load, isHeld }) => load === 0 && !isHeld);
  }

  release(connection: Connection): void {
    connection.isHeld = false;
    this.wakeWaiters(null);
  }

  close(): void {
    this.isClosed = true;
    for (const connection of [...this.ready, ...this.opening]) connection.close();
    this.wakeWaiters(STOPPED);
  }

  private leastLoaded(nowMs: number): Connection | undefined {
    let best: Connection | undefined;
    let least = Infinity;
    for (const connection of this.ready) {
      const { load, turnAtMs, isHeld, isGathering } = connection;
      const isStalled = load > 0 && nowMs - turnAtMs > STALLED_MS;
      const cost = isStalled ? load + 2 ** 20 : isGathering ? load * GATHERING_DISCOUNT : load;
      if (isHeld || cost >= least) continue;
      best = connection;
      least = cost;
    }
    return best;
  }

  private async connect(timeoutMs: number): Promise<void> {
    let connection: Connection | undefined;
    let failure: CallError | null = null;
    try {
      const opened: Connection = new Connection(this.url, timeoutMs, () => this.ready.delete(opened));
      this.opening.add((connection = opened));
      await opened.open(timeoutMs);
      if (this.isClosed) opened.close();
      else this.ready.add(opened);
    } catch (error) {
      connection?.close();
      const cause = error instanceof CallError ? error.message : describe(error);
      failure = new CallError("unavailable", `can't connect to ${redactDatabaseUrl(this.url)}: ${cause}`);
      this.regrowAtMs = performance.now() + REGROW_PAUSE_MS;
    }
    if (connection) this.opening.delete(connection);
    this.wakeWaiters(this.ready.size === 0 ? failure : null);
  }

  private wakeWaiters(failure: CallError | null): void {
    const { waiters } = this;
    this.waiters = [];
    for (const { resolve, reject } of waiters) {
      if (failure) reject(failure);
      else resolve();
    }
  }
}
