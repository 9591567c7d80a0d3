import { recordAt, valueToJson, type Field, type OutputSlice } from "@millrace/engine";
import type { OutputDescription, Problem } from "@millrace/shared";
import type { OutputRow } from "../api/types.ts";
import type { Report } from "./protocol.ts";

const MAX_ROWS_PER_OUTPUT = 10_000;
const MAX_CHARACTERS_PER_OUTPUT = 8 * 2 ** 20;
const MAX_PROBLEMS_PER_KIND = 1000;
const MAX_PROBLEM_TEXT_LENGTH = 2000;

/** The first rows of each output, as text. */
export class OutputPreview {
  private readonly outputs: Map<string, { total: number; characters: number; rows: OutputRow[] }>;

  constructor(outputs: readonly OutputDescription[]) {
    this.outputs = new Map(outputs.map(({ name }) => [name, { total: 0, characters: 0, rows: [] }]));
  }

  add({ output, fields, rows, from, to }: OutputSlice): void {
    const preview = this.outputs.get(output);
    if (!preview) throw new Error(`The job declared no output "${output}" when it was first built`);
    const end = Math.min(to, from + MAX_ROWS_PER_OUTPUT - preview.total);
    for (let at = from; at < end && preview.characters < MAX_CHARACTERS_PER_OUTPUT; at++) {
      const record = recordAt(fields, rows, at);
      const cells = fields.map((field) => cellText(field, record[field.name]));
      preview.rows.push({ index: preview.total + at - from, ts: rows.time[at], cells });
      for (const cell of cells) preview.characters += cell?.length ?? 0;
    }
    preview.total += to - from;
  }

  take(): Report["outputs"] {
    return [...this.outputs.values()].map(({ total, rows }) => ({ total, rows: rows.splice(0) }));
  }
}

function cellText({ type }: Field, value: unknown): string | null {
  if (value === null) return null;
  const json = valueToJson(type, value);
  // In a JSON column, the quotes tell "1" from 1.
  return json.startsWith('"') && type.kind !== "json" ? (JSON.parse(json) as string) : json;
}

/** The first problems of each kind, with long texts cut short. */
export class ProblemPreview {
  private readonly counts = { rejected: 0, late: 0, error: 0 };
  private readonly problems: Problem[] = [];

  add(problem: Problem): void {
    if (++this.counts[problem.kind] > MAX_PROBLEMS_PER_KIND) return;
    const entries = Object.entries(problem).map(([name, value]: [string, unknown]) => [name, shorten(value)]);
    this.problems.push(Object.fromEntries(entries) as Problem);
  }

  take(): Problem[] {
    return this.problems.splice(0);
  }
}

function shorten(value: unknown): unknown {
  const isLong = typeof value === "string" && value.length > MAX_PROBLEM_TEXT_LENGTH;
  return isLong ? `${value.slice(0, MAX_PROBLEM_TEXT_LENGTH)}…` : value;
}
