/* What a partitioned job may declare. Each rule keeps one run over all events equal to a run for each partition. */
import { typeName, type Field } from "../columns/field.ts";
import { operationsOf, writes, type PlanNode, type TransactNode } from "./plan.ts";
import { holdToPartition, scopeDedupe } from "./partition-guards.ts";

const MAX_PARTITIONS = 1024;

const KINDS: readonly string[] = ["int", "bigint", "text", "enum"];

export function checkPartitionCount(partitions: unknown): number | undefined {
  if (partitions === undefined) return undefined;
  if (Number.isInteger(partitions) && Number(partitions) >= 1 && Number(partitions) <= MAX_PARTITIONS)
    return Number(partitions);
  throw new RangeError(`partitions must be a whole number from 1 to ${MAX_PARTITIONS}`);
}

/** The `partitionBy` of a stream or table. `noun` says what `fields` are. */
export function checkPartitionBy(
  partitions: number | undefined,
  name: string | undefined,
  fields: readonly Field[],
  noun: "column" | "key field",
): string | undefined {
  if (name === undefined) return undefined;
  if (partitions === undefined)
    throw new TypeError('partitionBy needs a count of partitions: job("name", { partitions: 8 }, (j) => { … })');
  const field = fields.find((candidate) => candidate.name === name);
  if (!field) throw new TypeError(`partitionBy must name a ${noun}, and "${name}" is none`);
  if (canPartition(field)) return name;
  throw new TypeError(
    `The partition column "${name}" is ${typeName(field.type)}, but must be int, bigint, text or an enum, and not nullable`,
  );
}

/** Takes a new node into a partitioned job, or refuses it. */
export function partitionNode(node: PlanNode, partitions: number): void {
  node.partitions = partitions;
  switch (node.kind) {
    case "ticks":
      throw new TypeError(
        "A partitioned job can't have ticks, since a tick belongs to no partition. Use a table whose rows expire, or send each key an event",
      );
    case "source":
      if (node.partitionBy === undefined)
        throw new TypeError(`The job is partitioned, so the stream "${node.name}" needs partitionBy: "COLUMN"`);
      if (node.timeField === null) {
        throw new TypeError(
          `The job is partitioned, so the stream "${node.name}" needs time: "COLUMN". Otherwise each partition would number or time its events differently`,
        );
      }
      return;
    case "expired":
      node.partitionBy = node.table.partitionBy;
      if (node.partitionBy !== undefined) return;
      throw new TypeError(`The rows of "${node.table.name}" expire, so in a partitioned job it needs partitionBy`);
    case "query":
      return;
    default:
      node.partitionBy = inheritedColumn(node);
      if (node.kind === "transact") partitionTransact(node);
  }
}

/** A derived stream is partitioned for as long as it keeps the column, under its name. */
function inheritedColumn({ inputs, fields }: PlanNode): string | undefined {
  const [{ partitionBy }] = inputs;
  const isKept = fields.some((field) => field.name === partitionBy && canPartition(field));
  return isKept && inputs.every((input) => input.partitionBy === partitionBy) ? partitionBy : undefined;
}

function partitionTransact(node: TransactNode): void {
  const [input] = node.inputs;
  if (input.partitionBy === undefined)
    throw new TypeError(`"${node.name}" needs to know each event's partition, but ${whyUnpartitioned(input)}`);
  const whole = operationsOf(node.transaction).find((step) => writes(step) && step.table.partitionBy === undefined);
  if (whole) {
    throw new TypeError(
      `"${node.name}" writes the table "${whole.table.name}", which has no partitionBy, so each partition would change a copy of its own. Give it partitionBy, or only read it`,
    );
  }
  holdToPartition(input);
  scopeDedupe(node);
}

/** Where a stream lost its partition column, and what to do. */
function whyUnpartitioned(node: PlanNode): string {
  if (node.kind === "query") return `the rows of the query "${node.name}" have none. Make them an output`;
  const earlier = node.inputs.find(({ partitionBy }) => partitionBy === undefined);
  if (earlier) return whyUnpartitioned(earlier);
  const columns = [...new Set(node.inputs.map(({ partitionBy }) => `"${partitionBy}"`))];
  const what = `${node.name === node.kind ? `the ${node.kind}` : `"${node.name}"`}${node.location ? ` on line ${node.location.line}` : ""}`;
  return columns.length > 1
    ? `${what} joins streams that are partitioned by ${columns.join(" and by ")}. Give those columns one name`
    : `${what} doesn't keep the partition column ${columns[0]}. Keep it among its columns, with its value and not nullable`;
}

function canPartition({ type }: Field): boolean {
  return KINDS.includes(type.kind) && !type.nullable;
}
