import type { FormatOptions, InferredSchema, SchemaCorrections } from "@millrace/shared";
import { FORMAT_FLAGS } from "@millrace/shared/input-formats";
import { t } from "../../columns/column-type.ts";
import { typeName } from "../../columns/field.ts";
import { InputError } from "../../errors.ts";
import { skipSpace } from "../bytes/ascii.ts";
import { InputFile } from "../files/input-file.ts";
import { POINT_COLUMNS } from "../influx/point-reader.ts";
import { inferParquet } from "../parquet/infer-parquet.ts";
import { isParquet } from "../parquet/read-parquet.ts";
import type { ReadOptions } from "../request.ts";
import { likelyUnit } from "../values/bare-times.ts";
import { Conventions } from "../values/convention.ts";
import { guessType, type Guess } from "./column-type.ts";
import { correct } from "./corrections.ts";
import { findFormat } from "./find-names.ts";
import type { ObservedColumn } from "./observe.ts";
import { Sample } from "./sample.ts";
import { sourceColumns } from "./source-columns.ts";
import { startersOf, streamColumnsOf, streamNameOf } from "./starters.ts";
import { timeFieldOf } from "./time-field.ts";
import { trialRun } from "./trial-run.ts";

export interface InferRequest {
  /** The file's name in messages, which also names the stream. Default: the path. */
  readonly label?: string;
  readonly options?: ReadOptions;
  readonly corrections?: SchemaCorrections;
}

/** Tells from the start of a file what it holds, and writes a job that reads it. */
export async function inferSchema(
  path: string,
  { label = path, options: given = {}, corrections }: InferRequest = {},
): Promise<InferredSchema> {
  const file = await InputFile.open(path, label);
  let sample: Sample;
  try {
    if (await isParquet(file)) return await inferParquet(path, label, formatOptionsOf(given), corrections);
    sample = await Sample.of(file, label);
  } finally {
    await file.close();
  }
  const { bytes, isWholeFile } = sample;
  if (skipSpace(bytes, 0, bytes.length) === bytes.length) throw new InputError(`${label} is empty`);
  const format = findFormat(sample, given);
  const { columns, rows, delimiter, measurements, measurement, notes } = await sourceColumns(sample, format, given);

  const options = formatOptionsOf({ ...given, measurement });
  const conventions = new Conventions(given);
  conventions.delimiter = delimiter;
  const guesses: Guess[] = [];
  for (const column of columns) {
    const pointTime = format === "influx" ? pointTimeType(column, options) : null;
    guesses.push(pointTime ?? guessType(column, { conventions, isWholeFile }));
    await new Promise(setImmediate);
  }
  const granted = grantNeeds(guesses, options);
  const timeField = timeFieldOf(columns, granted);
  if (!isWholeFile) notes.push("Only the start of the file was read, so every column but the time may be null.");
  const fields = columns.map(({ name }, at) => {
    const { type } = granted[at];
    return { name, type: (isWholeFile || name === timeField ? type : type.nullable).spec };
  });

  const { all, ...corrected } = correct(fields, timeField, corrections);
  const stream = { name: streamNameOf(label), ...corrected, options };
  const trial = await trialRun(sample, { ...stream, options: { ...given, ...options } }, columns);
  return {
    format,
    columns: all.map(({ name, type }, at) => ({ name, type: typeName(type), note: granted[at].note ?? null })),
    timeColumn: stream.timeField,
    rows,
    streamColumns: streamColumnsOf(stream),
    ...trial,
    isWholeFile,
    measurements,
    notes,
    options,
    stream: stream.name,
    starters: startersOf(stream),
  };
}

function formatOptionsOf(options: ReadOptions): FormatOptions {
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => name in FORMAT_FLAGS && value !== undefined),
  );
}

/** Null for a column that isn't a point's time. Sets the unit if that isn't the usual one. */
function pointTimeType({ name, values, forms, hasNulls }: ObservedColumn, options: FormatOptions): Guess | null {
  const type = name === POINT_COLUMNS.time ? t.timestamp : name === POINT_COLUMNS.nanoseconds ? t.bigint : null;
  if (type === null || forms.size > 1 || !forms.has("number")) return null;
  const digits = [...values.keys()].reduce((most, { length }) => Math.max(most, length), 0);
  const unit = likelyUnit(digits) ?? "ns";
  if (unit !== "ns") options.timeUnit ??= unit;
  return { type: hasNulls ? type.nullable : type };
}

/** An option holds for the whole file, so the first column that needs it decides. Adds to `options`. */
function grantNeeds(guesses: readonly Guess[], options: FormatOptions): Guess[] {
  const hasWrittenDates = guesses.some(({ type, needs }) => type.spec.kind === "timestamp" && !needs);
  const wasUnitGiven = options.timeUnit !== undefined;
  let unit = options.timeUnit;
  let hasCompactDates = false;
  const granted = guesses.map((guess) => {
    if (!guess.needs) return guess;
    const { timeUnit, dateOrder } = guess.needs.options;
    if (timeUnit && !hasCompactDates && (unit ??= timeUnit) === timeUnit) return guess;
    const mayOrder = options.dateOrder === undefined ? !hasWrittenDates : options.dateOrder === dateOrder;
    if (!dateOrder || !mayOrder || unit !== undefined) return guess.needs.otherwise;
    hasCompactDates = true;
    options.dateOrder = dateOrder;
    return guess;
  });
  if (!wasUnitGiven && unit !== undefined && unit !== "ms") options.timeUnit = unit;
  return granted;
}
