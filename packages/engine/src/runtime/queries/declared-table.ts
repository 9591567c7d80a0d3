import type { DeclaredSource } from "@millrace/shared/cql";
import { END, noRows, stampFrom } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import { isPacked, pack, type Rows } from "../../columns/rows.ts";
import { isLoadedTable, type SourceNode } from "../../plan/plan.ts";
import type { SavedTable } from "../../state/saved-table.ts";
import type { Operator } from "../operator.ts";
import { Port } from "../port.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { TableContents } from "../run-options.ts";
import type { Feed } from "../sources/feeds/feed.ts";
import { loadRows } from "../sources/load-table.ts";
import { diffPlaceOf } from "./planning/script-job.ts";
import { rowBytesOf } from "./row-bytes.ts";
import { contentsOfRows } from "./table-contents.ts";

/** What a Map's entry and its array cost besides the values. */
const ENTRY_BYTES = 80;

type Cells = readonly unknown[];

/** A table of a `.cql` job. It turns timestamped upserts and deletes into a relation's changes. */
export class DeclaredTable implements Operator {
  readonly port = new Port();
  readonly fields: readonly Field[];
  /** Its timestamped input, if it takes any. */
  updates: Queue | null = null;
  /** By key. Without one the whole row is the key, and it may have several copies. */
  private readonly rows = new Map<unknown, { cells: Cells; copies: number }>();
  /** The same rows as columns, until they next change. */
  private listed: Rows | null = null;
  private readonly key: readonly number[];
  private readonly diffPlace: number;

  constructor(
    private readonly context: RunContext,
    readonly node: SourceNode,
  ) {
    const { columns, key } = node.declared as DeclaredSource;
    this.key = key;
    this.fields = node.fields.slice(0, columns.length);
    this.diffPlace = diffPlaceOf(node);
  }

  get isFinished(): boolean {
    return this.port.isClosed;
  }

  /** Copies of a row count once. */
  get rowCount(): number {
    return this.rows.size;
  }

  get sizeBytes(): number {
    return this.rows.size * (ENTRY_BYTES + rowBytesOf(this.fields));
  }

  /** Its key columns come first, as any stored table's do. */
  save(): SavedTable {
    const { key, fields } = this;
    const others = [...fields.keys()].filter((at) => !key.includes(at));
    const { length, columns } = this.present();
    return {
      keyFields: key.map((at) => fields[at]),
      fields: others.map((at) => fields[at]),
      pages: [{ length, columns: [...key, ...others].map((at) => columns[at]) }],
    };
  }

  restore({ keyFields, fields, pages }: SavedTable): void {
    const stored = [...keyFields, ...fields];
    const places = this.fields.map(({ name }) => stored.findIndex((field) => field.name === name));
    for (const { length, columns } of pages as readonly Rows[]) {
      const rows = { length, columns: places.map((at) => columns[at]) };
      for (let row = 0; row < length; row++) this.insert(this.cellsAt(rows, row));
    }
    if (isLoadedTable(this.node)) this.port.emit(noRows(this.fields), END);
  }

  /** Fills a table that has no timestamps. */
  async load(feed: Feed): Promise<void> {
    const add = (rows: Rows, at: number): Cells | null => {
      const cells = this.cellsAt(rows, at);
      return this.insert(cells) && this.key.map((place) => cells[place]);
    };
    await loadRows(this.node.name, feed, add, this.context.checkMemory);
    this.port.emit(noRows(this.fields), END);
  }

  step(): boolean {
    const { updates, port, context } = this;
    if (!updates || (updates.length === 0 ? !port.isBehind(updates.frontier) : !port.hasRoom)) return false;
    const input = updates.peek(context.settings.batchSize);
    updates.drop(input.length);
    const changes: { cells: Cells; diff: number; cause: number }[] = [];
    for (let cause = 0; cause < input.length; cause++) {
      const cells = this.cellsAt(input, cause);
      const isDeletion = this.diffPlace >= 0 && input.columns[this.diffPlace][cause] === -1;
      const gone = isDeletion ? this.remove(cells) : this.insert(cells);
      if (gone) changes.push({ cells: gone, diff: -1, cause });
      if (!isDeletion) changes.push({ cells, diff: 1, cause });
    }
    const rows = stampFrom(
      this.columnsOf(changes.map(({ cells }) => cells)),
      input,
      changes.map(({ cause }) => cause),
    );
    port.emit({ ...rows, diff: Float64Array.from(changes, ({ diff }) => diff) }, updates.head);
    context.checkMemory();
    return true;
  }

  /** Its rows after all the changes that it has emitted. */
  present(): Rows {
    if (this.listed) return this.listed;
    const all: Cells[] = [];
    for (const { cells, copies } of this.rows.values()) for (let copy = 0; copy < copies; copy++) all.push(cells);
    return (this.listed = this.columnsOf(all));
  }

  /** The row with this primary key, or none. The key's parts are values of the table's input fields. */
  rowsWithKey(parts: readonly unknown[]): Rows {
    const cells = this.fields.map(({ type }, place) => {
      const part = parts[this.key.indexOf(place)] ?? null;
      return isPacked(type) ? pack(type, part) : part;
    });
    const found = this.rows.get(this.keyOf(cells));
    return this.columnsOf(found ? [found.cells] : []);
  }

  contents(): TableContents {
    return contentsOfRows(this.node, this.present(), this.sizeBytes);
  }

  /** Returns the row that it has replaced. */
  private insert(cells: Cells): Cells | null {
    this.listed = null;
    const key = this.keyOf(cells);
    const old = this.rows.get(key);
    if (old && this.key.length === 0) old.copies++;
    else this.rows.set(key, { cells, copies: 1 });
    return old && this.key.length > 0 ? old.cells : null;
  }

  private remove(cells: Cells): Cells | null {
    this.listed = null;
    const key = this.keyOf(cells);
    const old = this.rows.get(key);
    if (old && --old.copies === 0) this.rows.delete(key);
    return old?.cells ?? null;
  }

  private keyOf(cells: Cells): unknown {
    const { key } = this;
    if (key.length === 1 && typeof cells[key[0]] !== "object") return cells[key[0]];
    const parts = key.length > 0 ? key.map((place) => cells[place]) : cells;
    return JSON.stringify(parts, (_, part: unknown) =>
      typeof part === "bigint" || typeof part === "number" ? `#${part}` : part,
    );
  }

  private cellsAt({ columns }: Rows, row: number): Cells {
    return this.fields.map((_, at) => columns[at][row]);
  }

  private columnsOf(rows: readonly Cells[]): Rows {
    const columns = this.fields.map(({ type }, at) => {
      const values = rows.map((cells) => cells[at]);
      return isPacked(type) ? new Float64Array(values as number[]) : values;
    });
    return { length: rows.length, columns };
  }
}
