import type { SqlResult } from "@millrace/shared";

const MAX_SERIES = 8;
const MAX_POINTS = { line: 2000, bar: 100 };

/** Places among the result's columns. */
export interface ChartChoice {
  x: number;
  /** One, or every other column of numbers. */
  y: number | "all";
  /** A series for each of this column's values. */
  by: number | null;
}

export interface ChartPoint {
  x: number | string;
  label: string;
  /** For each series, as the result has it. */
  cells: (string | null | undefined)[];
}

export interface ChartData {
  kind: "line" | "bar";
  series: string[];
  points: ChartPoint[];
  /** Some rows aren't drawn. */
  isPartial: boolean;
}

export function numberColumns({ columns }: SqlResult): number[] {
  return [...columns.keys()].filter((at) => columns[at].form === "number");
}

/** Null if there is nothing to draw. */
export function firstChoice(result: SqlResult): ChartChoice | null {
  const { columns, rows } = result;
  const x = Math.max(
    0,
    columns.findIndex(({ form }) => form === "time"),
  );
  const ys = numberColumns(result).filter((at) => at !== x);
  if (ys.length === 0 || rows.length < 2) return null;
  const by = columns.findIndex(({ form }, at) => form === "text" && at !== x);
  const repeats = new Set(rows.map((row) => row[x])).size < rows.length;
  return by >= 0 && repeats ? { x, y: ys[0], by } : { x, y: "all", by: null };
}

export function chartData(result: SqlResult, { x, y, by }: ChartChoice): ChartData {
  const { columns, rows } = result;
  const { form } = columns[x];
  const kind = form === "time" || form === "number" ? "line" : "bar";
  const ys = y === "all" ? numberColumns(result).filter((at) => at !== x && at !== by) : [y];
  const series: string[] = [];
  const points: ChartPoint[] = [];
  const latest = new Map<string, ChartPoint>();
  let isPartial = false;
  for (const row of rows) {
    const label = row[x] ?? "null";
    const position = kind === "bar" ? label : form === "time" ? Date.parse(label) : Number(label);
    for (const column of ys) {
      const parts = [
        ...(by === null ? [] : [row[by] ?? "null"]),
        ...(by === null || ys.length > 1 ? [columns[column].name] : []),
      ];
      const name = parts.join(" ");
      if (!series.includes(name) && series.length < MAX_SERIES) series.push(name);
      const at = series.indexOf(name);
      let point = latest.get(label);
      // A second row at the same place gets a point of its own.
      if (point?.cells[at] !== undefined) point = undefined;
      const hasNoPlace = typeof position === "number" && !Number.isFinite(position);
      if (at < 0 || hasNoPlace || (!point && points.length === MAX_POINTS[kind])) {
        isPartial = true;
        continue;
      }
      if (!point) points.push((point = { x: position, label, cells: [] }));
      latest.set(label, point);
      point.cells[at] = row[column];
    }
  }
  if (kind === "line") points.sort((a, b) => (a.x as number) - (b.x as number));
  return { kind, series, points, isPartial };
}
