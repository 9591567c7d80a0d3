import type { StampedRows } from "../columns/batch.ts";
import type { Column } from "../columns/rows.ts";
import type { Saved, Stateful } from "../storage/saved.ts";
import { restoreRows } from "./durability/saved-rows.ts";
import type { Queue, QueueOptions, SavedQueue } from "./queue.ts";

/** Adds columns to rows as they enter a queue, from state of its own. */
export interface Marking<State extends Saved = Saved> {
  readonly width: number;
  mark(rows: StampedRows): StampedRows;
  /** Its own state, and its columns of the rows that wait. */
  save(columns: readonly Column[]): State | Promise<State>;
  /** Gives those columns back. */
  restore(state: State): Column[];
}

/** Marks are stored by name, apart from the rows, since an edit of the job may add or remove one. */
export interface SavedMarkedQueue extends SavedQueue {
  readonly marks?: Readonly<Record<string, Saved>>;
}

export class MarkedQueue implements Stateful<SavedMarkedQueue> {
  readonly queue: Queue;
  private readonly markings: [name: string, marking: Marking][];

  /** Markings apply in their order. One that is null doesn't. */
  constructor(markings: Readonly<Record<string, Marking | null>>, listen: (options: Partial<QueueOptions>) => Queue) {
    const all = Object.entries(markings).filter((entry): entry is [string, Marking] => entry[1] !== null);
    const prepare = (rows: StampedRows): StampedRows => all.reduce((marked, [, each]) => each.mark(marked), rows);
    this.markings = all;
    this.queue = listen(all.length > 0 ? { prepare } : {});
  }

  async save(): Promise<SavedMarkedQueue> {
    const { rows, frontier } = this.queue.save();
    let end = rows.fields.length;
    const marks = this.markings.map(async ([name, marking]): Promise<[string, Saved]> => {
      end += marking.width;
      return [name, await marking.save(rows.columns.slice(end - marking.width, end))];
    });
    const own = { ...rows, columns: rows.columns.slice(0, rows.fields.length) };
    return { rows: own, frontier, marks: Object.fromEntries(await Promise.all(marks)) };
  }

  restore({ rows: saved, frontier, marks = {} }: SavedMarkedQueue): void {
    let rows = restoreRows(saved);
    for (const [name, marking] of this.markings)
      rows =
        name in marks ? { ...rows, columns: [...rows.columns, ...marking.restore(marks[name])] } : marking.mark(rows);
    this.queue.restore({ rows: { ...rows, fields: saved.fields }, frontier });
  }
}
