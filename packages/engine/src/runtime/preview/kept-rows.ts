import type { TopologyNode } from "@millrace/shared";
import { PREVIEW_LIMITS, type PreviewPart, type PreviewRow } from "@millrace/shared/preview";
import type { Field } from "../../columns/field.ts";
import { valueAt, type Rows } from "../../columns/rows.ts";
import { cellText } from "../../formats/index.ts";
import type { Changes } from "../../query/kernel.ts";
import { describeColumn } from "../description/describe-job.ts";
import type { TableContents } from "../run.ts";

const MAX_CELL_CHARACTERS = 1000;
const MAX_CHARACTERS = 8 * 2 ** 20;

type Kept = Pick<PreviewPart, "columns" | "rows" | "total">;

export function shortened(text: string): string {
  return text.length > MAX_CELL_CHARACTERS ? `${text.slice(0, MAX_CELL_CHARACTERS)}…` : text;
}

/** The first rows of each node of a topology, as text, and how many there were. */
export class KeptRows {
  private readonly kept = new Map<string, Kept>();
  private characters = 0;

  /** Rows without times are a relation's contents. */
  add(id: string, fields: readonly Field[], rows: Rows & Partial<Changes>, isRelation: boolean): void {
    const kept = this.keptFor(id, fields);
    for (let at = 0; at < rows.length && this.hasRoom(kept); at++) {
      const values = fields.map(({ type }, column) => valueAt(type, rows.columns[column], at));
      const diff = isRelation ? (rows.diff?.[at] ?? 1) : undefined;
      kept.rows.push({ ts: rows.time?.[at], diff, cells: this.cellsOf(fields, values) });
    }
    kept.total += rows.length;
  }

  addTable(id: string, table: TableContents): void {
    const fields = [...table.keyFields, ...table.fields];
    const kept = this.keptFor(id, fields);
    for (const { key, row } of table.rows()) {
      if (!this.hasRoom(kept)) break;
      kept.rows.push({ cells: this.cellsOf(fields, [...key, ...table.fields.map(({ name }) => row[name])]) });
    }
    kept.total = table.rowCount;
  }

  partOf({ id, kind, label, location }: Omit<TopologyNode, "kind"> & Pick<PreviewPart, "kind">): PreviewPart {
    return { id, kind, label, location, ...(this.kept.get(id) ?? { columns: [], rows: [], total: 0 }) };
  }

  private keptFor(id: string, fields: readonly Field[]): Kept {
    const known = this.kept.get(id);
    if (known) return known;
    const kept = { columns: fields.map(describeColumn), rows: [], total: 0 };
    this.kept.set(id, kept);
    return kept;
  }

  private hasRoom({ rows }: Kept): boolean {
    return rows.length < PREVIEW_LIMITS.shownRows && this.characters < MAX_CHARACTERS;
  }

  private cellsOf(fields: readonly Field[], values: readonly unknown[]): PreviewRow["cells"] {
    const cells = fields.map((field, at) => cellText(field, values[at])).map((text) => text && shortened(text));
    for (const cell of cells) this.characters += 4 + (cell?.length ?? 0);
    return cells;
  }
}
