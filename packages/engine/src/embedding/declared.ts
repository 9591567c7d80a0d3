import type { Field } from "../columns/field.ts";
import { isDeclaredTable, type JobPlan, type SourceNode } from "../plan/plan.ts";
import { unknownName } from "../runtime/parameters.ts";
import { tableFieldsOf } from "../runtime/queries/planning/script-job.ts";
import { findNamed } from "../same-name.ts";

export function sourcesOf(plan: JobPlan): SourceNode[] {
  return plan.nodes.filter((node) => node.kind === "source");
}

/** The columns of a stream, or of a table with those of its key. Throws a UsageError if there is neither. */
export function fieldsOfInput(plan: JobPlan, name: string): readonly Field[] {
  const tables = plan.tables.map((table) => ({ name: table.name, fields: [...table.keyFields, ...table.fields] }));
  const inputs = [...sourcesOf(plan), ...tables];
  const input = findNamed(inputs, name);
  if (input) return input.fields;
  throw unknownName(
    "stream or table",
    name,
    inputs.map((each) => each.name),
  );
}

export function keyFieldsOf(plan: JobPlan, table: string): readonly Field[] {
  const tables = [...plan.tables, ...sourcesOf(plan).filter(isDeclaredTable).map(tableFieldsOf)];
  return findNamed(tables, table)?.keyFields ?? [];
}
