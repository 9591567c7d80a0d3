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

export const FORMAT_FLAGS: Readonly<Record<keyof FormatOptions, string>> = {
  format: "--format",
  dateOrder: "--date-order",
  decimalMark: "--decimal-mark",
  timeUnit: "--time-unit",
  measurement: "--measurement",
};

/** The options that are set, as a command line has them. */
export function flagsOf(options: FormatOptions): [flag: string, value: string][] {
  return Object.entries(FORMAT_FLAGS).flatMap(([option, flag]): [string, string][] => {
    const value = options[option as keyof FormatOptions];
    return value === undefined ? [] : [[flag, value]];
  });
}
