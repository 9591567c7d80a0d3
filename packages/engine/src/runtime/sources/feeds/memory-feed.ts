import { inspect } from "node:util";
import type { RejectedRecord } from "@millrace/shared";
import { conformRecord, Misfit } from "../../../columns/conform.ts";
import type { Field } from "../../../columns/field.ts";
import { rowsOf, type Rows } from "../../../columns/rows.ts";
import type { Arrival, Arrivals, Feed } from "./feed.ts";
import type { Input } from "./input.ts";

export function generatedFeed(chunks: readonly Rows[]): Feed {
  const arrivals = chunks.map((rows, at) => ({ rows, progress: (at + 1) / chunks.length, bookmark: at + 1 }));
  return { kind: "generated", label: "generator", read: (after) => arrivals.slice((after as number | undefined) ?? 0) };
}

export function memoryFeed(
  name: string,
  fields: readonly Field[],
  input: Extract<Input, { kind: "events" | "rows" }>,
): Feed {
  const { restarts } = input;
  if (input.kind === "rows")
    return { kind: "live", label: "rows", restarts, read: () => mapEach(input.rows, (rows: Rows) => ({ rows })) };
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
  return { kind: "live", label: "events", restarts, read: () => mapEach(input.events, toArrival) };
}

/** What can be read without waiting stays so. */
function mapEach<Item>(items: Iterable<Item> | AsyncIterable<Item>, convert: (item: Item) => Arrival): Arrivals {
  if (Symbol.iterator in items) {
    return (function* (): Iterable<Arrival> {
      for (const item of items) yield convert(item);
    })();
  }
  return (async function* (): AsyncIterable<Arrival> {
    for await (const item of items) yield convert(item);
  })();
}
