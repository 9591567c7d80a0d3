import type { Format } from "@millrace/shared";
import { InputError } from "../../errors.ts";
import { quoted } from "../bytes/text.ts";
import { POINT_COLUMNS } from "../influx/point-reader.ts";
import { looseName } from "../names.ts";
import type { ReadOptions } from "../request.ts";
import { findHeader, MAX_COLUMNS } from "./find-names.ts";
import { observe, type Observation } from "./observe.ts";
import type { Sample } from "./sample.ts";

const JSON_START = /^\[?\s*\{\s*"/m;

export interface SourceColumns extends Observation {
  readonly measurements: string[];
  /** The measurement that the columns are those of, if it has to be named. */
  readonly measurement: string | undefined;
  readonly notes: string[];
}

/** The columns that a stream can declare for this input, with their values. */
export async function sourceColumns(sample: Sample, format: Format, given: ReadOptions): Promise<SourceColumns> {
  const notes: string[] = [];
  const measurements = format === "influx" ? await measurementsOf(sample, given) : [];
  const measurement = given.measurement ?? (measurements.length > 1 ? measurements[0] : undefined);
  const options = { ...given, format, measurement };
  const names = declarable(await namesIn(sample, format, options), notes);
  const observed = names.length > 0 ? await observe(sample, names, options) : null;
  const isDelimited = format === "csv" || format === "tsv";
  // The keys of other measurements' points have no values.
  const kept = observed?.columns.map(({ values }) => format !== "influx" || values.size > 0) ?? [];
  if (!observed || (!isDelimited && observed.rows.length === 0)) {
    const what = measurement === undefined ? "no records" : `no points of the measurement ${quoted(measurement)}`;
    throw new InputError(
      `${sample.label} has ${what}${sample.isWholeFile ? "" : " at its start"} to tell its columns by`,
    );
  }
  if (isDelimited && 2 * names.filter((name) => /^-?\d/.test(name)).length >= names.length) {
    notes.push("The header looks like a record. If the file has no header, add a line of names.");
  }
  if (isDelimited && !given.format && JSON_START.test(sample.bytes.toString("latin1", 0, 1000))) {
    notes.push("This looks like JSON with other text around it. If so, remove that text.");
  }
  if (measurements.length > 1)
    notes.push(`These are the columns of ${quoted(measurement ?? "")}, one of ${measurements.length} measurements.`);
  const keep = <Item>(items: readonly Item[]): Item[] => items.filter((_, at) => kept[at]);
  return {
    ...observed,
    columns: keep(observed.columns),
    rows: observed.rows.map(keep),
    measurements,
    measurement,
    notes,
  };
}

async function namesIn(sample: Sample, format: Format, options: ReadOptions): Promise<readonly string[]> {
  if (format === "csv" || format === "tsv") return findHeader(sample, format).names;
  const decoder = sample.decoder(sample.target([], options));
  await sample.decodeWith(decoder);
  const names = [...new Set(decoder.namesSeen())];
  if (format !== "influx") return names;
  const { time, measurement, nanoseconds } = POINT_COLUMNS;
  return [...new Set([time, measurement, ...names, nanoseconds])];
}

async function measurementsOf(sample: Sample, given: ReadOptions): Promise<string[]> {
  const counts = new Map<string, number>();
  const options = { ...given, format: "influx", measurement: undefined } as const;
  await observe(sample, [POINT_COLUMNS.measurement], options, ([name]) =>
    counts.set(name ?? "", (counts.get(name ?? "") ?? 0) + 1),
  );
  return [...counts].sort(([, a], [, b]) => b - a).map(([name]) => name);
}

function declarable(found: readonly string[], notes: string[]): string[] {
  const names = new Map<string, string>();
  const first = found.slice(0, MAX_COLUMNS).map((name) => name.trim());
  if (found.length >= MAX_COLUMNS) notes.push(`Only the first ${MAX_COLUMNS} columns are declared.`);
  for (const name of new Set(first)) {
    const twin = names.get(looseName(name));
    if (name === "") notes.push("A column without a name is left out.");
    else if (name === "__proto__") notes.push(`${quoted(name)} is left out: no column can have that name.`);
    else if (first.indexOf(name) !== first.lastIndexOf(name))
      notes.push(`${quoted(name)} is left out: two columns have that name.`);
    else if (twin !== undefined) notes.push(`${quoted(name)} is left out: it is too much like ${quoted(twin)}.`);
    else names.set(looseName(name), name);
  }
  return [...names.values()];
}
