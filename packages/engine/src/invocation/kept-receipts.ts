import type { SqlPlan } from "../plan/invocation-plan.ts";
import { parseSql } from "../plan/sql-statement.ts";
import { valueBinder } from "./bind-values.ts";
import type { Database, Reply } from "./database.ts";
import { INSERT_RECEIPT, NEVER_MS, RECEIPT_VERSION } from "./receipts.ts";

const PRUNE_LIMIT = 5000;
const TIMEOUT_MS = 60_000;

const IS_OURS = `id = CAST(:prefix AS TEXT) || CAST(expires_ms - ${NEVER_MS} AS TEXT)`;
const FORGET_MARK = "DELETE FROM millrace_calls WHERE id = :mark";
const planOf = (sql: string | string[], writes: boolean): SqlPlan => ({
  statements: parseSql(sql),
  writes,
  wantsRows: !writes,
});
const EXTENT = planOf(
  `SELECT (SELECT expires_ms FROM millrace_calls WHERE id = :mark) AS pruned,
          (SELECT max(expires_ms) + 1 FROM millrace_calls WHERE expires_ms >= :from AND ${IS_OURS}) AS written`,
  false,
);
const PRUNE = planOf(
  [
    `DELETE FROM millrace_calls WHERE expires_ms >= :from AND expires_ms < :to AND ${IS_OURS}`,
    FORGET_MARK,
    `${INSERT_RECEIPT} VALUES (:mark, :to, '{"version":${RECEIPT_VERSION}}')`,
  ],
  true,
);
const CLEAR = planOf([`DELETE FROM millrace_calls WHERE expires_ms >= :from AND ${IS_OURS}`, FORGET_MARK], true);

/**
 * The receipts of one operator of a durable job. However long the job is down, a receipt stays until its reply is in
 * the job's log. One more row, the mark, says how far they have been deleted.
 */
export class KeptReceipts {
  private pruned = 0;

  constructor(
    private readonly database: Database,
    private readonly prefix: string,
  ) {}

  /** Receipts below the call `pruned` are gone, and no call from `written` on has one. */
  async extent(): Promise<{ pruned: number; written: number }> {
    const { rows } = await this.run(EXTENT, 0, 0);
    const [pruned, written] = rows[0].map((cell) => (cell === null ? 0 : Number(cell) - NEVER_MS));
    this.pruned = pruned;
    return { pruned, written };
  }

  /** Deletes the receipts of the calls below this number. */
  async prune(settled: number): Promise<void> {
    while (this.pruned < settled) {
      const to = Math.min(settled, this.pruned + PRUNE_LIMIT);
      await this.run(PRUNE, this.pruned, to);
      this.pruned = Math.max(this.pruned, to);
    }
  }

  async clear(): Promise<void> {
    await this.run(CLEAR, 0, 0);
  }

  private async run(sql: SqlPlan, from: number, to: number): Promise<Reply> {
    const { prefix } = this;
    const named = { prefix, mark: `${prefix}pruned`, from: BigInt(NEVER_MS + from), to: BigInt(NEVER_MS + to) };
    const values = valueBinder(sql, [])({}, named);
    return (await this.database.execute({ sql, values, receipt: null, timeoutMs: TIMEOUT_MS })).value;
  }
}
