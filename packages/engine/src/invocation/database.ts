import type { Decimal } from "../columns/decimal.ts";
import type { SqlPlan } from "../plan/invocation-plan.ts";

/** The embedded database of a run that names none. */
export const OWN_FILE = "embedded.db";

/** A value for a placeholder. A whole number is a bigint, and a timestamp is ISO 8601 text. */
export type Bound = null | boolean | number | bigint | string | Decimal;

/** A value in a reply, as the database prints it. Only SQLite's floating-point values are numbers. */
export type Cell = null | string | number;

/** The result of a transaction's last statement. */
export interface Reply {
  readonly rowCount: number;
  /** These two may be empty if no rows were wanted. */
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface Request {
  readonly sql: SqlPlan;
  /** For each statement, a value for each placeholder. */
  readonly values: readonly (readonly Bound[])[];
  /** A write with a receipt happens once: its id and reply are stored in its own transaction. */
  readonly receipt: { readonly id: string; readonly expiresMs: number } | null;
  readonly timeoutMs: number;
}

/** What an attempt brought, and t: how long it took without the way there and back, and without waiting its turn. */
export interface Answer<Value> {
  readonly value: Value;
  readonly transactionMs: number;
}

/** A database that takes many transactions at once. Its promises reject only with a CallError, and always settle. */
export interface Database {
  readonly kind: "sqlite" | "postgresql";
  /** d, as last measured. */
  readonly roundTripMs: number;
  open(timeoutMs: number): Promise<void>;
  /** Creates the table of receipts, unless it is there. */
  prepareReceipts(timeoutMs: number): Promise<void>;
  execute(request: Request): Promise<Answer<Reply>>;
  /** Measures d again, unless calls are in the way. */
  ping(timeoutMs: number): Promise<void>;
  /** Fails what is under way. */
  close(): Promise<void>;
}
