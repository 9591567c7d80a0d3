import { createReadStream, statSync, type Stats } from "node:fs";
import { Readable } from "node:stream";
import type { RejectedRecord } from "@millrace/shared";
import { conformRecord, Misfit } from "../../columns/conform.ts";
import type { Field } from "../../columns/field.ts";
import { rowsOf, type Rows } from "../../columns/rows.ts";
import type { Source } from "../../connectors/connector.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { readFile, readLive, readTable, readTableBytes } from "../../formats/index.ts";
import type { SourceNode, TablePlan } from "../../plan/plan.ts";
import { inspect } from "node:util";
import type { JobModule } from "../../compiler/job-module.ts";
import type { Input } from "../run-options.ts";
import type { Arrival, Feed } from "./feed.ts";
import { generatorFeed } from "./generator-feed.ts";

/** A smaller file is scanned before a second thread could be of help. */
const SPLIT_FROM_BYTES = 64 * 2 ** 20;

export interface Reading {
  /** The places of the stream's fields that nothing will look at. */
  readonly unread: readonly number[];
  readonly threads: number;
}

/** Checks that an input can be used, but reads nothing until its arrivals are asked for. */
export function openStreamFeed(node: SourceNode, input: Input, module: JobModule, { unread, threads }: Reading): Feed {
  const { name, fields, timeField } = node;
  if (input.kind === "generator") return generatorFeed(node, input, module);
  if (input.kind === "source") return sourceFeed(input.source);
  if (input.kind === "events" || input.kind === "rows") return memoryFeed(name, fields, input);
  const label = labelOf(input);
  const request = { input: name, label, fields, timeField, options: input.options };
  const splitFromBytes = threads > 1 ? SPLIT_FROM_BYTES : Infinity;
  if (input.kind === "file" && statInput(input.path, label).isFile())
    return { kind: "file", label, arrivals: readFile(input.path, { ...request, unread, splitFromBytes }) };
  const bytes = input.kind === "file" ? createReadStream(input.path) : input.bytes;
  return {
    kind: "live",
    label,
    arrivals: readLive(bytes, request),
    close: () => void (bytes instanceof Readable && bytes.destroy()),
  };
}

/** Its rows have the key's fields, then the columns. */
export function openTableFeed({ name, keyFields, fields }: TablePlan, input: Input): Feed {
  if (input.kind === "generator") throw new UsageError(`"${name}" is a table, and only a stream can have a generator`);
  if (input.kind === "source") throw new UsageError(`"${name}" is a table, and only a stream can have a live source`);
  if (input.kind === "events" || input.kind === "rows") return memoryFeed(name, [...keyFields, ...fields], input);
  const label = labelOf(input);
  const request = { input: name, label, keyFields, fields, options: input.options };
  if (input.kind === "file") statInput(input.path, label);
  return {
    kind: "file",
    label,
    arrivals: input.kind === "file" ? readTable(input.path, request) : readTableBytes(input.bytes, request),
  };
}

function sourceFeed(source: Source): Feed {
  return { kind: "live", label: source.label, arrivals: source.read(undefined), close: () => void source.close() };
}

function labelOf(input: Extract<Input, { kind: "file" | "bytes" }>): string {
  return input.kind === "file" ? (input.label ?? input.path) : input.label;
}

function statInput(path: string, label: string): Stats {
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new UsageError(isMissing ? `There is no file ${label}` : `Can't read ${label}: ${messageOf(error)}`);
  }
  if (stats.isDirectory()) throw new UsageError(`${label} is a folder, not a file`);
  return stats;
}

function memoryFeed(name: string, fields: readonly Field[], input: Extract<Input, { kind: "events" | "rows" }>): Feed {
  if (input.kind === "rows")
    return { kind: "live", label: "rows", arrivals: mapEach(input.rows, (rows: Rows) => ({ rows })) };
  let line = 0;
  const toArrival = (events: readonly object[]): Arrival => {
    const records: Readonly<Record<string, unknown>>[] = [];
    const lines: number[] = [];
    const rejected: RejectedRecord[] = [];
    for (const event of events) {
      const record = conformRecord(fields, event);
      line++;
      if (record instanceof Misfit) {
        rejected.push({
          kind: "rejected",
          input: name,
          file: "events",
          line,
          field: null,
          cause: record.cause,
          raw: inspect(event),
        });
      } else {
        records.push(record);
        lines.push(line);
      }
    }
    return { rows: rowsOf(fields, records), lines, rejected };
  };
  return { kind: "live", label: "events", arrivals: mapEach(input.events, toArrival) };
}

/** What can be read without waiting stays so. */
function mapEach<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  convert: (item: Item) => Arrival,
): Feed["arrivals"] {
  if (Symbol.iterator in items) {
    return (function* (): Iterable<Arrival> {
      for (const item of items) yield convert(item);
    })();
  }
  return (async function* (): AsyncIterable<Arrival> {
    for await (const item of items) yield convert(item);
  })();
}
