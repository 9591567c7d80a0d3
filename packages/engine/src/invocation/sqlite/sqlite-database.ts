import { existsSync, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { performance } from "node:perf_hooks";
import { Decimal, powerOfTen } from "../../columns/decimal.ts";
import type { SqlPlan } from "../../plan/invocation-plan.ts";
import { parseSql, sqlText } from "../../plan/sql-statement.ts";
import { MovingMedian } from "../averages.ts";
import { CallError, STOPPED } from "../call-error.ts";
import { OWN_FILE, type Answer, type Bound, type Database, type Reply, type Request } from "../database.ts";
import { CREATE_RECEIPTS } from "../receipts.ts";
import { FLOAT_DIGITS } from "../results.ts";
import { drawFrom, meanOf, type SimulatedRoundTrip } from "../simulated-round-trip.ts";
import { StopSignal } from "../stop-signal.ts";
import type { SqliteValue } from "./protocol.ts";
import { SqliteProcess } from "./sqlite-process.ts";

const NOTHING: SqlPlan = { statements: [], writes: false, wantsRows: false };
const READ_SCHEMA: SqlPlan = { ...NOTHING, statements: parseSql("SELECT count(*) FROM sqlite_schema") };
const CREATE: SqlPlan = { statements: parseSql(CREATE_RECEIPTS), writes: true, wantsRows: false };

/** The embedded database: a file of the user's, or the run's own, which is temporary unless the run is durable. */
export class SqliteDatabase implements Database {
  readonly kind = "sqlite";
  private readonly path: string;
  private readonly isOwn: boolean;
  private readonly temporaryFolder: string | undefined;
  private readonly roundTrip = new MovingMedian();
  private readonly texts = new WeakMap<SqlPlan, string[]>();
  private readonly closing = new StopSignal();
  private process: SqliteProcess | undefined;
  private calls = 0;

  constructor(
    path: string | null,
    private readonly simulated: SimulatedRoundTrip,
    durableFolder?: string,
  ) {
    // ":memory:" gets a file too, since it must outlast a process that is replaced.
    const given = path === ":memory:" ? null : path;
    this.isOwn = given === null;
    if (this.isOwn && durableFolder === undefined)
      this.temporaryFolder = mkdtempSync(join(tmpdir(), "millrace-sqlite-"));
    this.path = given === null ? resolve(this.temporaryFolder ?? durableFolder ?? "", OWN_FILE) : resolve(given);
  }

  get roundTripMs(): number {
    return this.roundTrip.value;
  }

  async open(timeoutMs: number): Promise<void> {
    if (!existsSync(dirname(this.path))) {
      throw new CallError("permanent", `can't open ${this.path}: its folder doesn't exist`);
    }
    await this.send(plainRequest(READ_SCHEMA, timeoutMs)).catch(({ kind, message }: CallError) => {
      if (kind !== "conflict") throw new CallError(kind, `can't open ${this.path}: ${message}`);
    });
  }

  async prepareReceipts(timeoutMs: number): Promise<void> {
    await this.send(plainRequest(CREATE, timeoutMs));
  }

  execute(request: Request): Promise<Answer<Reply>> {
    const answer = this.send(request);
    const delayMs = drawFrom(this.simulated);
    return delayMs > 0 ? answer.finally(() => this.closing.sleep(delayMs)) : answer;
  }

  async ping(timeoutMs: number): Promise<void> {
    if (!this.process?.isIdle) return;
    const startMs = performance.now();
    await this.send(plainRequest(NOTHING, timeoutMs));
    this.roundTrip.add(performance.now() - startMs + meanOf(this.simulated));
  }

  async close(): Promise<void> {
    this.closing.raise();
    await this.process?.close();
    if (this.temporaryFolder) await rm(this.temporaryFolder, { recursive: true, force: true });
  }

  private liveProcess(): SqliteProcess {
    const { process, path, isOwn, temporaryFolder } = this;
    if (process?.ending === null) return process;
    return (this.process = new SqliteProcess({
      path,
      isOwn,
      temporaryFolder,
      answersSingly: process?.ending === "crashed",
    }));
  }

  private send({ sql, values, receipt, timeoutMs }: Request): Promise<Answer<Reply>> {
    if (this.closing.isRaised) return Promise.reject(STOPPED);
    let texts = this.texts.get(sql);
    if (!texts) this.texts.set(sql, (texts = sql.statements.map((statement) => sqlText(statement, "?"))));
    return this.liveProcess().send({
      number: (this.calls++ % (2 ** 31 - 1)) + 1,
      texts,
      values: values.map((row) => row.map(sqliteValue)),
      writes: sql.writes,
      wantsRows: sql.wantsRows,
      receipt,
      timeoutMs,
    });
  }
}

function plainRequest(sql: SqlPlan, timeoutMs: number): Request {
  return { sql, values: sql.statements.map(() => []), receipt: null, timeoutMs };
}

function sqliteValue(value: Bound): SqliteValue {
  if (typeof value === "boolean") return BigInt(value);
  // SQLite would make NULL of it.
  if (Number.isNaN(value)) return "NaN";
  if (!(value instanceof Decimal)) return value;
  // Only as a number does it compare as one, and only as text does a long one keep its digits.
  return value.abs().units < powerOfTen(FLOAT_DIGITS) ? value.toNumber() : value.toString();
}
