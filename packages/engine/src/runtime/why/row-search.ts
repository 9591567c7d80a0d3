import type { GraphVertex, RowHistory } from "@millrace/shared";
import type { OpenedBatch } from "./opened-batch.ts";

export interface WantedRow {
  readonly table: string;
  readonly key: string;
  /** The most writes to find. */
  readonly limit: number;
  /** For a window: the time that it reaches back to. Every write since then is one of its versions. */
  readonly since: number | null;
}

/** Goes back through batches, and gathers the committed writes to some rows. */
export class RowSearch {
  private readonly rows: (WantedRow & { readonly history: RowHistory })[];

  constructor(wanted: readonly WantedRow[]) {
    this.rows = wanted.map((row) => ({
      ...row,
      history: { table: row.table, key: row.key, writes: [], end: "unknown" },
    }));
  }

  get histories(): RowHistory[] {
    return this.rows.map(({ history }) => history);
  }

  /** The rows that earlier batches may still say something about. */
  get open(): RowSearch["rows"] {
    return this.rows.filter(({ history }) => history.end === "unknown");
  }

  /** Looks at the transactions before the index `end`. Batches must come newest first. */
  take(batch: OpenedBatch, end = batch.length): void {
    for (const row of this.open) {
      const { table, key, since, history } = row;
      for (let at = batch.touches(table, key) ? end - 1 : -1; at >= 0 && history.end === "unknown"; at--) {
        if (since === null || batch.timeOf(at) >= since) takeTransaction(row, batch, at);
      }
      if (history.end === "unknown" && since !== null && batch.timeOf(0) < since) history.end = "enough";
    }
  }

  /** No earlier batch wrote any of the rows. */
  reachStart(): void {
    for (const { history, since } of this.open) history.end = since === null ? "start" : "enough";
  }
}

function takeTransaction(row: RowSearch["rows"][number], batch: OpenedBatch, transaction: number): void {
  const { table, key, since, limit, history } = row;
  const writes = batch
    .operationsOf(transaction)
    .filter((each) => each.key === key && each.table === table && wrote(each));
  if (writes.length === 0) return;
  const [{ before }, { after, label, location }] = [writes[0], writes[writes.length - 1]];
  if (before === after && (since === null || after === null)) return;
  history.writes.push({ ...batch.nameOf(transaction), before, after, operation: label, location });
  if (history.writes.length === limit) history.end = limit === 1 ? "enough" : "limit";
}

/** Only a committed transaction's operations count as executed. */
function wrote({ state, kind }: GraphVertex): boolean {
  return state === "executed" && (kind === "write" || kind === "modify" || kind === "delete");
}
