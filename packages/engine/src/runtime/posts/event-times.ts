import type { Rows } from "../../columns/rows.ts";
import type { SourceNode } from "../../plan/plan.ts";

const HOUR_MS = 3_600_000;

/** The time column of a posted stream, in which NaN stands for an event that came without a timestamp. */
export class EventTimes {
  /** −1 if the stream has none. */
  readonly column: number;
  private readonly unitMs: number;
  private readonly isWhole: boolean;

  constructor(
    { fields, timeField, declared }: SourceNode,
    readonly slackMs: number,
  ) {
    this.column = fields.findIndex(({ name }) => name === timeField);
    this.unitMs = declared?.time?.unitMs ?? 1;
    this.isWhole = fields[this.column]?.type.kind !== "float";
  }

  /** The highest value that the column may have. One event far ahead would make all later ones late. */
  limitAt(nowMs: number): number {
    return (nowMs + HOUR_MS + this.slackMs) / this.unitMs;
  }

  /** Gives such events their time of arrival, or the watermark if that is later, so that they are never late. */
  stamp(rows: Rows, arrivedMs: number, watermark: number): { rows: Rows; latest: number } {
    const { column, unitMs } = this;
    if (rows.length === 0) return { rows, latest: -Infinity };
    if (column < 0) return { rows, latest: Math.max(arrivedMs, watermark) };
    const values = (rows.columns[column] as Float64Array).slice(0, rows.length);
    let latest = -Infinity;
    for (let row = 0; row < rows.length; row++) {
      if (Number.isNaN(values[row])) values[row] = this.valueFor(arrivedMs, Math.max(watermark, latest - this.slackMs));
      latest = Math.max(latest, Math.round(values[row] * unitMs));
    }
    return { rows: { length: rows.length, columns: rows.columns.with(column, values) }, latest };
  }

  private valueFor(arrivedMs: number, watermark: number): number {
    const [arrived, earliest] = [arrivedMs / this.unitMs, watermark / this.unitMs];
    return this.isWhole ? Math.max(Math.floor(arrived), Math.ceil(earliest)) : Math.max(arrived, earliest);
  }
}
