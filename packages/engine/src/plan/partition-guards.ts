/* Wrappers around a partitioned job's own functions. No other job's functions are wrapped. */
import { conform, Misfit } from "../columns/conform.ts";
import type { Field } from "../columns/field.ts";
import { partitionOf } from "./partition-of.ts";
import type { PlanNode, TransactNode } from "./plan.ts";

type Values = Readonly<Record<string, unknown>>;
type OnEvent = (event: Values, ...rest: unknown[]) => unknown;
type Key = Parameters<typeof partitionOf>[0];

const held = new WeakSet<PlanNode>();

/**
 * Something relies on this stream's partition column, so it becomes an error for a function on the way here to move a row
 * to another partition. A stream that only leads to outputs may put what it likes in that column.
 */
export function holdToPartition(node: PlanNode): void {
  if (held.has(node)) return;
  held.add(node);
  node.inputs.forEach(holdToPartition);
  if (node.kind === "map" || node.kind === "flatMap") {
    const [apply, check] = [node.apply as OnEvent, rowCheck(node)];
    const checkResult = node.kind === "map" ? check : eachRow(check);
    node.apply = (event: Values, context: unknown) => checkResult(apply(event, context), event);
  } else if (node.kind === "transact" && node.transaction.postprocess) {
    const [postprocess, check] = [node.transaction.postprocess as OnEvent, rowCheck(node)];
    node.transaction.postprocess = (event: Values, outcome: unknown, context: unknown) =>
      check(postprocess(event, outcome, context), event);
  }
}

/** Makes events duplicates only of those in their own partition, since a partition sees no others. */
export function scopeDedupe({ dedupe, inputs: [input] }: TransactNode): void {
  if (dedupe === null) return;
  const [keyOf, column, count] = [dedupe.key as OnEvent, input.partitionBy as string, input.partitions as number];
  dedupe.key = (event: Values): unknown => {
    const key = keyOf(event);
    // What is no key goes on as it is, to be refused.
    if (typeof key !== "string" && typeof key !== "number" && typeof key !== "bigint") return key;
    return `${partitionOf(event[column] as Key, count)}${(typeof key)[0]}${key}`;
  };
}

type Check = (result: unknown, event: Values) => unknown;

/** A row or value that doesn't fit at all passes, and is reported as it is stored. */
function rowCheck({ fields, partitionBy, partitions }: PlanNode): Check {
  const { name, type } = fields.find((field) => field.name === partitionBy) as Field;
  return (row, event) => {
    if (typeof row !== "object" || row === null) return row;
    const { [name]: given = type.defaultValue } = row as Values;
    if (given === event[name] || given === undefined) return row;
    const value = conform(type, given);
    if (value instanceof Misfit) return row;
    const [from, to] = [event[name], value].map((key) => partitionOf(key as Key, partitions as number));
    if (from === to) return row;
    throw new RangeError(
      `The row's "${name}" is in partition ${to}, but its event is in partition ${from}: a row can't move to another partition`,
    );
  };
}

function eachRow(check: Check): Check {
  function* checked(rows: Iterable<unknown>, event: Values): Iterable<unknown> {
    for (const row of rows) yield check(row, event);
  }
  return (rows, event) =>
    typeof rows === "object" && rows !== null && Symbol.iterator in rows
      ? checked(rows as Iterable<unknown>, event)
      : rows;
}
