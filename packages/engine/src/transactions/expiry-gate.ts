import { ORDERS_PER_SOURCE, pickStamped, type Position, type StampedRows } from "../columns/batch.ts";
import { rowsOf } from "../columns/rows.ts";
import type { Member } from "../plan/plan.ts";
import { ExpiryIndex, type Alarm } from "../state/expiry-index.ts";
import type { Table } from "../state/table.ts";
import type { Stateful } from "../storage/saved.ts";
import { Admission } from "./program/program.ts";

/**
 * The expiries of one table, as a source of transactions. Whether a row expires depends on the transactions before it,
 * so a batch takes in the rows that are due as things stand, and each is checked when its turn comes to commit.
 */
export class ExpiryGate implements Stateful<{ expired: number }> {
  readonly index: ExpiryIndex;
  private alarms: Alarm[] = [];
  private rows: StampedRows | null = null;
  private deleted: number[] = [];
  private nextOrder: number;

  /**
   * @param source a negative source number, so that expiries come before the events of their instant.
   * @param notBefore the earliest time at which the rows that were loaded from a file can expire.
   */
  constructor(
    table: Table,
    private readonly member: Member,
    private readonly source: number,
    notBefore: number,
  ) {
    this.index = new ExpiryIndex(table, notBefore);
    this.nextOrder = source * ORDERS_PER_SOURCE;
  }

  /** When each row is due is saved with the table. */
  save(): { expired: number } {
    return { expired: this.nextOrder - this.source * ORDERS_PER_SOURCE };
  }

  restore({ expired }: { expired: number }): void {
    this.nextOrder += expired;
  }

  /** No expiry that is known but not yet planned comes before this. */
  get next(): Position {
    return { time: this.index.nextDue, order: this.nextOrder };
  }

  /** Takes up to `limit` rows that are due by `horizon` into the next batch. */
  plan(horizon: number, limit: number, nowMs: number): StampedRows {
    const { index } = this;
    const { keyFields } = index.table.plan;
    while (this.alarms.length < limit && index.nextDue <= horizon) this.alarms.push(index.take());
    index.earliestNew = Infinity;
    const records = this.alarms.map((alarm) => ({
      ...Object.fromEntries(keyFields.map(({ name }, at) => [name, index.keyOf(alarm)[at]])),
      ...index.table.valuesOf(alarm.row),
    }));
    return (this.rows = {
      ...rowsOf(this.member.eventFields, records),
      time: Float64Array.from(this.alarms, ({ due }) => due),
      order: new Float64Array(records.length).fill(this.nextOrder),
      arrivedMs: new Float64Array(records.length).fill(nowMs),
    });
  }

  /** Decides on a planned row, once every transaction before it has committed. */
  admit(row: number, mayHaveRun: boolean): number {
    const alarm = this.alarms[row];
    if (!this.index.applies(alarm)) return mayHaveRun ? Admission.cut : Admission.skip;
    if (alarm.stale) return Admission.cut;
    this.index.cancel(alarm);
    // Numbering only the real expiries keeps their order keys independent of where batches were cut.
    if (this.rows) this.rows.order[row] = this.nextOrder++;
    return Admission.run;
  }

  noteDeleted(row: number): void {
    this.deleted.push(row);
  }

  /** Returns the rows that the batch deleted, and puts back those that it didn't get to. */
  endBatch(): StampedRows {
    if (this.rows === null) throw new Error("No batch is planned");
    const deleted = pickStamped(this.rows, this.deleted);
    for (const alarm of this.alarms) this.index.putBack(alarm);
    [this.alarms, this.deleted, this.rows] = [[], [], null];
    return deleted;
  }
}
