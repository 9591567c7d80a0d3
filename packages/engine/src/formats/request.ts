import type { FormatOptions, RejectedRecord } from "@millrace/shared";
import { DATE_ORDERS, DECIMAL_MARKS, FORMATS, TIME_UNITS } from "@millrace/shared/input-formats";
import type { Field, TypeSpec } from "../columns/field.ts";
import { isPacked, type Rows } from "../columns/rows.ts";
import { UsageError } from "../errors.ts";

export const DEFAULT_MAX_RECORD_BYTES = 16 * 2 ** 20;

export interface ReadOptions extends FormatOptions {
  /** `--max-record`. Default: 16 MiB. */
  maxRecordBytes?: number;
  /** `--sort-memory`: about how much of a file is held at once. Default: 128 MiB to scan it, 32 MiB to sort it. */
  sortMemoryBytes?: number;
  /** A regular file is read as if it ended after this many records. */
  maxRecords?: number;
}

export interface DecodedChunk {
  rows: Rows;
  /** The line on which each row starts, from 1. */
  lines: ArrayLike<number>;
  rejected: RejectedRecord[];
  /** From 0 to 1 for a regular file, else null. */
  progress: number | null;
}

export interface ReadRequest {
  /** The stream or table to be fed. */
  input: string;
  /** The file's name in messages. */
  label: string;
  fields: readonly Field[];
  timeField: string | null;
  /** What 1 in the time field stands for. Default: a millisecond. */
  timeUnitMs?: number;
  /** The places of the fields that the job never reads. They are checked all the same, but may hold any value. */
  unread?: readonly number[];
  /** A regular file of at least this size may be read on two threads. Default: none is. */
  splitFromBytes?: number;
  options?: ReadOptions;
}

export interface TableRequest extends Omit<ReadRequest, "timeField" | "timeUnitMs" | "unread" | "splitFromBytes"> {
  keyFields: readonly Field[];
}

/** A request of either kind, checked and with its defaults. */
export interface Target {
  readonly input: string;
  readonly label: string;
  readonly fields: readonly Field[];
  /** The time field's place in `fields`, or −1. */
  readonly timeIndex: number;
  /** The time field, if it counts something other than milliseconds. */
  readonly timeUnit?: { readonly field: string; readonly ms: number };
  /** The fields whose values aren't kept. */
  readonly unread: readonly number[];
  /** How many of the first fields are a table's key; null for a stream. */
  readonly keyCount: number | null;
  readonly options: ReadOptions;
  readonly maxRecordBytes: number;
  /** Its records come from many senders, so a column that they lack rejects them and never the input as a whole. */
  readonly isPiecemeal?: boolean;
}

export function streamTarget(request: ReadRequest): Target {
  const { input, label, fields, timeField, timeUnitMs = 1, unread = [], options = {} } = request;
  const timeIndex = fields.findIndex(({ name }) => name === timeField);
  if (timeField !== null && timeIndex < 0) throw new UsageError(`"${input}" has no time column "${timeField}"`);
  const timed = fields.map((field, index) => (index === timeIndex ? neverNull(field) : field));
  const dropped = unread.filter((index) => index !== timeIndex && isDroppable(fields[index].type));
  const timeUnit = timeField === null || timeUnitMs === 1 ? undefined : { field: timeField, ms: timeUnitMs };
  return { input, label, fields: timed, timeIndex, timeUnit, unread: dropped, keyCount: null, ...checked(options) };
}

export function tableTarget({ input, label, keyFields, fields, options = {} }: TableRequest): Target {
  const all = [...keyFields, ...fields];
  return { input, label, fields: all, timeIndex: -1, unread: [], keyCount: keyFields.length, ...checked(options) };
}

/** The types for which a column of zeros or of empty texts is valid. */
function isDroppable(type: TypeSpec): boolean {
  return isPacked(type) || type.kind === "text";
}

/** An event without a time has no place in the order. */
function neverNull({ name, type, mayBeTicks }: Field): Field {
  return { name, mayBeTicks, type: { ...type, nullable: false, defaultValue: type.defaultValue ?? undefined } };
}

function checked(options: ReadOptions): Pick<Target, "options" | "maxRecordBytes"> {
  checkChoice("--format", options.format, FORMATS);
  checkChoice("--date-order", options.dateOrder, DATE_ORDERS);
  checkChoice("--decimal-mark", options.decimalMark, DECIMAL_MARKS);
  checkChoice("--time-unit", options.timeUnit, TIME_UNITS);
  const { maxRecordBytes = DEFAULT_MAX_RECORD_BYTES } = options;
  // A record has to fit in a JavaScript string.
  if (!Number.isInteger(maxRecordBytes) || maxRecordBytes < 1 || maxRecordBytes > 500 * 2 ** 20) {
    throw new UsageError(`--max-record must be from 1 byte to 500 MiB, not ${maxRecordBytes} bytes`);
  }
  return { options, maxRecordBytes };
}

function checkChoice(flag: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new UsageError(`${flag} must be ${choices.map((choice) => `"${choice}"`).join(" or ")}, not "${value}"`);
}
