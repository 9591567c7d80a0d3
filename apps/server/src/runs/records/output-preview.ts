import { cellText, describeColumn, recordAt, type OutputSlice, type RelationContents } from "@millrace/engine";
import type { OutputDescription } from "@millrace/shared";
import type { Cells, OutputRow, RelationRows } from "../../api/result-types.ts";
import type { Page } from "../../api/schemas.ts";
import type { Report } from "../protocol.ts";
import type { LatestRecords } from "./latest-records.ts";

const MAX_ROWS_PER_OUTPUT = 10_000;
const MAX_CHARACTERS_PER_OUTPUT = 8 * 2 ** 20;

export interface SavedPreview {
  description: OutputDescription;
  /** The job has this output now. */
  isOpen: boolean;
  total: number;
  characters: number;
}

interface Preview extends Omit<SavedPreview, "isOpen"> {
  rows: OutputRow[];
}

/**
 * The first rows of each output, as text. An output keeps its position for good, even once its query is removed. One
 * whose columns a redeploy changes goes on at a new position.
 */
export class OutputPreview {
  private readonly all: Preview[] = [];
  private open = new Map<string, Preview>();

  constructor(saved: readonly SavedPreview[] = []) {
    for (const { isOpen, ...counts } of saved) {
      const preview = { ...counts, rows: [] };
      this.all.push(preview);
      if (isOpen) this.open.set(counts.description.name, preview);
    }
  }

  save(): SavedPreview[] {
    return this.all.map(({ description, total, characters }, position) => {
      return { description, isOpen: this.positionOf(description.name) === position, total, characters };
    });
  }

  /** Takes the outputs that the job has now, and gives all that it has had. */
  follow(outputs: readonly OutputDescription[]): OutputDescription[] {
    const previews = outputs.map((description) => {
      const known = this.open.get(description.name);
      return known && shapeOf(known.description) === shapeOf(description) ? known : this.append(description);
    });
    this.open = new Map(previews.map((preview) => [preview.description.name, preview]));
    return this.all.map(({ description }) => description);
  }

  /** -1 unless the job has this output now. */
  positionOf(output: string): number {
    const preview = this.open.get(output);
    return preview ? this.all.indexOf(preview) : -1;
  }

  add(slice: OutputSlice, latest: LatestRecords): void {
    const { output, fields, rows, from, to } = slice;
    const known = this.all.findLastIndex(({ description }) => description.name === output);
    const position = known >= 0 ? known : this.adopt(slice);
    const preview = this.all[position];
    const { total, description } = preview;
    const rowAt = (at: number): OutputRow => {
      const diff = description.isRelation ? (rows.diff?.[from + at] ?? 1) : undefined;
      return { index: total + at, ts: rows.time[from + at], diff, cells: cellsAt({ fields, rows }, from + at) };
    };
    latest.add(`output:${position}`, to - from, rowAt);
    const end = Math.min(to, from + MAX_ROWS_PER_OUTPUT - preview.total);
    for (let at = from; at < end && preview.characters < MAX_CHARACTERS_PER_OUTPUT; at++) {
      const row = rowAt(at - from);
      preview.rows.push(row);
      preview.characters += lengthOf(row.cells);
    }
    preview.total += to - from;
  }

  take(): Report["outputs"] {
    return this.all.map(({ total, rows }) => ({ total, rows: rows.splice(0) }));
  }

  /** Ahead of a redeploy the old code replays its log, and its last snapshot may be from before it was described. */
  private adopt({ output: name, fields, rows }: OutputSlice): number {
    this.open.set(name, this.append({ name, columns: fields.map(describeColumn), isRelation: Boolean(rows.diff) }));
    return this.all.length - 1;
  }

  private append(description: OutputDescription): Preview {
    const preview = { description, total: 0, characters: 0, rows: [] };
    this.all.push(preview);
    return preview;
  }
}

/** Without a page, as many of the first rows as an output keeps. */
export function previewRelation(contents: RelationContents, page?: Page): RelationRows {
  const { offset, limit } = page ?? { offset: 0, limit: MAX_ROWS_PER_OUTPUT };
  const total = contents.rows.length;
  const rows: Cells[] = [];
  let characters = 0;
  for (let at = offset; at < Math.min(total, offset + limit) && characters < MAX_CHARACTERS_PER_OUTPUT; at++) {
    const cells = cellsAt(contents, at);
    rows.push(cells);
    characters += lengthOf(cells);
  }
  return { rows, kept: page ? total : rows.length, total };
}

function shapeOf({ columns, isRelation }: OutputDescription): string {
  return JSON.stringify([isRelation, ...columns.map(({ name, type }) => [name, type])]);
}

function cellsAt({ fields, rows }: RelationContents, at: number): Cells {
  const record = recordAt(fields, rows, at);
  return fields.map((field) => cellText(field, record[field.name]));
}

function lengthOf(cells: Cells): number {
  return cells.reduce((sum, cell) => sum + (cell?.length ?? 0), 0);
}
