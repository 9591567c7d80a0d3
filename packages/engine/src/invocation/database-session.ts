import { sqlitePathOf, type InvocationSettings } from "@millrace/shared";
import type { PreparationPlan, SqlPlan } from "../plan/invocation-plan.ts";
import { parseSql } from "../plan/sql-statement.ts";
import { MovingMedian } from "./averages.ts";
import { valueBinder } from "./bind-values.ts";
import { CallError } from "./call-error.ts";
import { CircuitBreaker } from "./circuit-breaker.ts";
import type { Answer, Bound, Database, Reply } from "./database.ts";
import { NEVER_MS } from "./receipts.ts";
import { Retrier } from "./retrier.ts";
import type { SimulatedRoundTrip } from "./simulated-round-trip.ts";
import type { StopSignal } from "./stop-signal.ts";

export interface DatabaseOptions {
  /** Null for the run's own SQLite database. */
  readonly url: string | null;
  readonly simulatedRoundTrip: SimulatedRoundTrip;
  readonly connections: number;
  readonly keepCallIdsMs: number;
  /** The run is durable: its receipts don't expire, and its embedded database lies in this folder. */
  readonly durableFolder?: string;
}

interface CallId {
  readonly id: string;
  readonly number: number;
}

const PING_EVERY_MS = 1000;
const PRUNE_EVERY_MS = 10_000;
/** Filling a table may take far longer than a call. */
const PREPARATION_TIMEOUT_MS = 3_600_000;
const PRUNE_LIMIT = 5000;
const PRUNE: SqlPlan = {
  statements: parseSql(
    `DELETE FROM millrace_calls WHERE id IN
       (SELECT id FROM millrace_calls WHERE expires_ms < :now ORDER BY expires_ms LIMIT ${PRUNE_LIMIT})`,
  ),
  writes: true,
  wantsRows: false,
};
const COPY: SqlPlan = { statements: parseSql("VACUUM INTO :path"), writes: false, wantsRows: false };

/** A run's use of its database. It keeps d measured and old receipts pruned. */
export class DatabaseSession {
  /** One for all operators, since the database is down for all of them. */
  readonly breaker = new CircuitBreaker();

  private constructor(
    readonly database: Database,
    private readonly options: DatabaseOptions,
    private readonly settings: () => InvocationSettings,
    private readonly stop: StopSignal,
  ) {}

  /** Loads the one driver that is needed. */
  static async create(
    options: DatabaseOptions,
    settings: () => InvocationSettings,
    stop: StopSignal,
  ): Promise<DatabaseSession> {
    const { url, connections, simulatedRoundTrip, durableFolder } = options;
    const path = url === null ? null : sqlitePathOf(url);
    const database =
      url !== null && path === null
        ? new (await import("./postgres/postgres-database.ts")).PostgresDatabase(url, connections)
        : new (await import("./sqlite/sqlite-database.ts")).SqliteDatabase(path, simulatedRoundTrip, durableFolder);
    return new DatabaseSession(database, options, settings, stop);
  }

  /** A database that can't be reached now is not waited for: more likely than not, its URL is wrong. */
  async open(writes: boolean): Promise<void> {
    const { database } = this;
    const timeoutMs = (): number => this.settings().callTimeoutMs;
    await database.open(timeoutMs());
    for (let ping = 0; ping < MovingMedian.SPAN; ping++) await database.ping(timeoutMs());
    void this.repeat(PING_EVERY_MS, () => database.ping(timeoutMs()));
    if (!writes) return;
    await this.retrier()
      .call(() => database.prepareReceipts(PREPARATION_TIMEOUT_MS))
      .catch(({ kind, message }: CallError) => {
        throw new CallError(
          kind,
          `a job that writes needs the table millrace_calls, and creating it failed: ${message}`,
        );
      });
    const everyMs = Math.min(PRUNE_EVERY_MS, this.options.keepCallIdsMs);
    // The first round is waited for, so that even the shortest runs prune.
    await this.prune().catch(() => {});
    void this.repeat(everyMs, async () => {
      while ((await this.prune()) === PRUNE_LIMIT);
    });
  }

  async prepare({ sql, values }: PreparationPlan, id: string): Promise<void> {
    const bound = valueBinder(sql, [])({}, values);
    await this.retrier().call(() => this.execute(sql, bound, { id, number: 0 }, PREPARATION_TIMEOUT_MS));
  }

  execute(sql: SqlPlan, values: Bound[][], { id, number }: CallId, timeoutMs: number): Promise<Answer<Reply>> {
    const { durableFolder, keepCallIdsMs } = this.options;
    const expiresMs = durableFolder === undefined ? Date.now() + keepCallIdsMs : NEVER_MS + number;
    const receipt = sql.writes ? { id, expiresMs } : null;
    return this.database.execute({ sql, values, receipt, timeoutMs });
  }

  /** Whether the database is the run's own, and so a part of its state. */
  get isOwn(): boolean {
    const { url } = this.options;
    return url === null || sqlitePathOf(url) === ":memory:";
  }

  /** Writes the run's own database, as of now, to a new file. */
  async copyTo(path: string): Promise<void> {
    try {
      await this.database.execute({ sql: COPY, values: [[path]], receipt: null, timeoutMs: PREPARATION_TIMEOUT_MS });
    } catch (error) {
      throw error instanceof CallError ? new Error(`Can't copy the embedded database: ${error.message}`) : error;
    }
  }

  retrier(): Retrier {
    return new Retrier(this.settings, this.breaker, this.stop);
  }

  private async prune(): Promise<number> {
    const timeoutMs = this.settings().callTimeoutMs;
    const { value } = await this.database.execute({
      sql: PRUNE,
      values: [[BigInt(Date.now())]],
      receipt: null,
      timeoutMs,
    });
    return value.rowCount;
  }

  /** What fails is left to the next round. Calls report an outage well enough. */
  async repeat(everyMs: number, chore: () => Promise<void>): Promise<void> {
    for (;;) {
      await this.stop.sleep(everyMs);
      if (this.stop.isRaised) return;
      await chore().catch(() => {});
    }
  }
}
