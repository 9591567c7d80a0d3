import { performance } from "node:perf_hooks";
import type { SqlPlan } from "../../plan/invocation-plan.ts";
import { MovingMedian } from "../averages.ts";
import { CallError } from "../call-error.ts";
import type { Answer, Database, Reply, Request } from "../database.ts";
import { CREATE_RECEIPTS, decodeReply, encodeReply, FIND_RECEIPT, INSERT_RECEIPT } from "../receipts.ts";
import type { Connection, Exchange, Query } from "./connection.ts";
import { ConnectionPool } from "./pool.ts";
import { statementTexts, type StatementTexts } from "./statement-texts.ts";

/*
 * A write ends by inserting its receipt. If an earlier attempt has committed, or does so meanwhile, that insert breaks
 * the primary key and everything is rolled back. The job's own statements may just as well be the first to trip over
 * what that attempt wrote, so after any final error the receipt is looked up.
 */

type Receipt = NonNullable<Request["receipt"]>;

const BEGIN_READ: Query = { text: "BEGIN ISOLATION LEVEL REPEATABLE READ" };
const BEGIN_WRITE: Query = { text: "BEGIN READ WRITE" };
/** After an error, this rolls back. */
const COMMIT: Query = { text: "COMMIT" };

export class PostgresDatabase implements Database {
  readonly kind = "postgresql";
  private readonly pool: ConnectionPool;
  private readonly roundTrip = new MovingMedian();
  private readonly texts = new WeakMap<SqlPlan, StatementTexts>();

  constructor(url: string, connections: number) {
    this.pool = new ConnectionPool(url, connections);
  }

  get roundTripMs(): number {
    return this.roundTrip.value;
  }

  open(timeoutMs: number): Promise<void> {
    return this.pool.open(timeoutMs);
  }

  async prepareReceipts(timeoutMs: number): Promise<void> {
    // Even with IF NOT EXISTS, creating takes a privilege, and fails if another job does it at the same moment.
    const { results } = await this.send([{ text: "SELECT to_regclass('millrace_calls')" }], timeoutMs);
    if (results[0].rows[0][0] !== null) return;
    const texts = ["SELECT pg_advisory_xact_lock(hashtext('millrace_calls'))", ...CREATE_RECEIPTS];
    await this.send([BEGIN_WRITE, ...texts.map((text) => ({ text })), COMMIT], timeoutMs);
  }

  async execute({ sql, values, receipt, timeoutMs }: Request): Promise<Answer<Reply>> {
    let compiled = this.texts.get(sql);
    if (!compiled) this.texts.set(sql, (compiled = statementTexts(sql)));
    const queries = compiled.texts.map((text, at) => ({
      text,
      values: values[at].map((value) => (value === null ? null : value.toString())),
    }));
    if (receipt) return this.writeOnce(queries, compiled.lastWithReceipt, receipt, sql.wantsRows, timeoutMs);
    const isBare = !sql.writes && queries.length === 1;
    const exchange = await this.send(
      isBare ? queries : [sql.writes ? BEGIN_WRITE : BEGIN_READ, ...queries, COMMIT],
      timeoutMs,
    );
    return this.answer(replyOf(exchange.results[isBare ? 0 : queries.length], sql.wantsRows), exchange);
  }

  async ping(timeoutMs: number): Promise<void> {
    const exchange = await this.pool.idle()?.send([{ text: ";" }], timeoutMs);
    if (exchange) this.roundTrip.add(performance.now() - exchange.sentAtMs);
  }

  close(): Promise<void> {
    return Promise.resolve(this.pool.close());
  }

  private async writeOnce(
    queries: Required<Query>[],
    lastWithReceipt: string | null,
    { id, expiresMs }: Receipt,
    wantsRows: boolean,
    timeoutMs: number,
  ): Promise<Answer<Reply>> {
    const receiptValues = [id, String(expiresMs)];
    try {
      if (lastWithReceipt === null) {
        return await this.pool.use(timeoutMs, (connection) =>
          this.writeInTwoTrips(connection, queries, receiptValues, wantsRows, timeoutMs),
        );
      }
      const last = { text: lastWithReceipt, values: [...queries[queries.length - 1].values, ...receiptValues] };
      const exchange = await this.send([BEGIN_WRITE, ...queries.slice(0, -1), last, COMMIT], timeoutMs);
      return this.answer(decodeReply(exchange.results[queries.length].rows[0][0] as string), exchange);
    } catch (error) {
      if (!(error instanceof CallError) || error.kind !== "permanent") throw error;
      const exchange = await this.send([{ text: `${FIND_RECEIPT} $1`, values: [id] }], timeoutMs);
      const [found] = exchange.results[0].rows;
      if (!found) throw error;
      return this.answer(decodeReply(found[0] as string), exchange);
    }
  }

  /** The reply has to come here before it can be stored, and meanwhile the connection can take no other call. */
  private async writeInTwoTrips(
    connection: Connection,
    queries: Query[],
    receiptValues: string[],
    wantsRows: boolean,
    timeoutMs: number,
  ): Promise<Answer<Reply>> {
    connection.isHeld = true;
    const end = (ending: Query[]): Promise<Exchange> => {
      const sent = connection.send(ending, timeoutMs);
      this.pool.release(connection);
      return sent;
    };
    const exchange = await connection.send([BEGIN_WRITE, ...queries], timeoutMs).catch((error: unknown) => {
      end([{ text: "ROLLBACK" }]).catch(() => {});
      throw error;
    });
    const reply = replyOf(exchange.results[queries.length], wantsRows);
    await end([
      { text: `${INSERT_RECEIPT} VALUES ($1, $2, $3)`, values: [...receiptValues, encodeReply(reply)] },
      COMMIT,
    ]);
    return this.answer(reply, exchange);
  }

  private send(queries: readonly Query[], timeoutMs: number): Promise<Exchange> {
    return this.pool.use(timeoutMs, (connection) => connection.send(queries, timeoutMs));
  }

  private answer(value: Reply, { sentAtMs, turnAtMs }: Exchange): Answer<Reply> {
    return { value, transactionMs: Math.max(0, performance.now() - Math.max(sentAtMs + this.roundTripMs, turnAtMs)) };
  }
}

function replyOf({ rowCount, fields, rows }: Exchange["results"][number], wantsRows: boolean): Reply {
  const columns = wantsRows ? fields.map(({ name }) => name) : [];
  return { rowCount: rowCount ?? rows.length, columns, rows: wantsRows ? rows : [] };
}
