import type { SqlLimits, SqlResult, SqlTable } from "@millrace/shared";
import type { CutArchive, Wanted } from "../runtime/cuts/cut.ts";

/** Where a query finds tables and relations that no running job holds. */
export type StoredState = { readonly dataDir: string } | { readonly cutFile: string };

export interface SqlTask {
  /** Null asks for the list of tables. */
  readonly sql: string | null;
  readonly limits: SqlLimits;
  readonly state: StoredState | "running" | null;
  readonly archives: readonly CutArchive[];
}

export type ToSql = { kind: "task"; task: SqlTask } | { kind: "cut"; parts: readonly Uint8Array[] };

export type FromSql =
  | { kind: "ready" }
  | { kind: "wanted"; wanted: Wanted }
  | { kind: "answer"; answer: SqlResult | SqlTable[] }
  | { kind: "failure"; message: string; isUsers: boolean }
  | { kind: "outOfMemory" };
