import { crossingReason } from "@millrace/shared";
import { conform, Misfit } from "../../columns/conform.ts";
import type { Field } from "../../columns/field.ts";
import { partitionOf } from "../../plan/partition-of.ts";
import { writeCells } from "../../state/cells.ts";
import type { PastVersion } from "../../state/history.ts";
import type { Table } from "../../state/table.ts";
import { recordAbort } from "../../user-code/failure.ts";
import { plainData, refusePromise } from "../../user-code/plain-data.ts";

/* The slow and rare paths of generated code. */

/** The fields of what a key function returned. If they don't fit, the transaction aborts and this gives null. */
export function keyParts({ plan }: Table, key: unknown): unknown[] | null {
  const { keyFields, name } = plan;
  if (keyFields.length === 1 && typeof key === "string" && keyFields[0].type.kind === "text") return [key];
  refusePromise(key);
  const parts: unknown[] = [];
  for (const field of keyFields) {
    const given = keyFields.length === 1 ? key : (key as Record<string, unknown> | null | undefined)?.[field.name];
    const part = given === undefined ? new Misfit("it has no value") : conform(field.type, given);
    if (part instanceof Misfit) {
      recordAbort(`key "${field.name}" of ${name}: ${part.cause}`);
      return null;
    }
    parts.push(part);
  }
  return parts;
}

type KeyPart = string | number | bigint;

/** Aborts the transaction if the key's part `at` is in another partition than the event. */
export function abortCrossing({ plan }: Table, parts: KeyPart[], at: number, ofEvent: KeyPart, count: number): void {
  const partition = partitionOf(parts[at], count);
  const eventPartition = partitionOf(ofEvent, count);
  if (partition === eventPartition) return;
  const key = Object.fromEntries(plan.keyFields.map(({ name }, place) => [name, parts[place]]));
  recordAbort(crossingReason(plan.name), { table: plan.name, key, partition, eventPartition });
}

/** Assigns to a column, or aborts the transaction if the value doesn't fit. */
export function assignColumn(table: Table, field: Field, cells: Float64Array, at: number, given: unknown): void {
  const value = given === undefined ? new Misfit("it has no value") : conform(field.type, given);
  if (value instanceof Misfit) recordAbort(`column "${field.name}" of ${table.plan.name}: ${value.cause}`);
  else writeCells(field.type, cells, at, value, table.boxInScratch);
}

export function abortMissingRow(table: Table, field: Field): void {
  recordAbort(`${table.plan.name} has no row for this key, and its column "${field.name}" has no default`);
}

export function pastVersions(table: Table, row: number, since: number): PastVersion[] {
  const versions: PastVersion[] = [];
  table.history?.collect(row, since, table, versions);
  return versions.reverse();
}

export function itemsOf(list: unknown): readonly unknown[] {
  refusePromise(list);
  if (!Array.isArray(list)) throw new TypeError("The first function of each must return an array");
  // An event's own list is deeply frozen already.
  return Object.isFrozen(list) ? list : (plainData(list) as unknown[]);
}

export function refuseOperations(count: number, limit: number): never {
  throw new RangeError(`This transaction has ${count} operations, more than the limit of ${limit} (--max-operations)`);
}

export function refuseImpurity(): never {
  throw new Error("A condition, key or list gave different answers for the same event: a job's functions must be pure");
}
