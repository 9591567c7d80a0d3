/** `influx` is InfluxDB's line protocol. */
export const FORMATS = ["csv", "tsv", "jsonl", "json", "influx"] as const;
export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export const DECIMAL_MARKS = [".", ","] as const;
export const TIME_UNITS = ["s", "ms", "us", "ns"] as const;

export type Format = (typeof FORMATS)[number];
export type TimeUnit = (typeof TIME_UNITS)[number];

/** Settles what an input's content leaves open. */
export interface FormatOptions {
  /** `--format`. Default: told from the content. */
  format?: Format;
  /** `--date-order`: how to read a date such as 03/04/2021. */
  dateOrder?: (typeof DATE_ORDERS)[number];
  /** `--decimal-mark`: how to read a number such as 1,234. */
  decimalMark?: (typeof DECIMAL_MARKS)[number];
  /** `--time-unit`: what a bare number in a timestamp column counts. Default: `ms`, and `ns` for a point's time. */
  timeUnit?: TimeUnit;
  /** `--measurement`: of line protocol, only the points of this measurement are read. */
  measurement?: string;
}
