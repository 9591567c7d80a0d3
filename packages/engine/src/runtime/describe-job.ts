import type { ColumnDescription, JobDescription, ParameterDescription, TopologyEdge } from "@millrace/shared";
import { Decimal, powerOfTen } from "../columns/decimal.ts";
import { typeName, type Field, type TypeSpec } from "../columns/field.ts";
import type { CompiledJob } from "../compiler/compile-job.ts";
import { formatText } from "../formats/index.ts";
import { operationsOf, writes, type JobPlan, type PlanNode, type TablePlan } from "../plan/plan.ts";
import { loadJob } from "./load-job.ts";
import type { TypedValues } from "./parameters.ts";

/** Builds the job, which runs its code, and tells what it declares. A required parameter may be left out. */
export function describeJob(compiled: CompiledJob, params: TypedValues = {}): JobDescription {
  return describePlan(loadJob(compiled, params, ({ type }) => standIn(type)).plan);
}

export function describePlan(plan: JobPlan): JobDescription {
  return {
    name: plan.name,
    params: plan.params.map(describeParameter),
    streams: plan.nodes
      .filter((node) => node.kind === "source")
      .map(({ name, fields, timeField, generators }) => ({
        name,
        columns: fields.map(describeColumn),
        timeColumn: timeField,
        generators: generators.map(({ name, events, settings }) => ({
          name,
          events,
          settings: settings.map(describeParameter),
        })),
      })),
    tables: plan.tables.map(({ name, keyFields, fields }) => ({
      name,
      key: keyFields.map(describeColumn),
      columns: fields.map(describeColumn),
    })),
    outputs: plan.nodes
      .filter((node) => node.kind === "output")
      .map(({ name, fields }) => ({ name, columns: fields.map(describeColumn), isRelation: false })),
    topology: describeTopology(plan),
    warnings: [],
  };
}

function describeColumn({ name, type }: Field): ColumnDescription {
  return { name, type: typeName(type) };
}

function describeParameter(field: Field): ParameterDescription {
  const { defaultValue } = field.type;
  return {
    ...describeColumn(field),
    defaultText: defaultValue === undefined ? null : formatText(field.type, defaultValue),
  };
}

function describeTopology({ nodes, tables }: JobPlan): JobDescription["topology"] {
  const nodeId = (node: PlanNode): string => `node-${nodes.indexOf(node)}`;
  const tableId = (table: TablePlan): string => `table-${tables.indexOf(table)}`;
  const edges = nodes.flatMap((node): TopologyEdge[] => {
    const to = nodeId(node);
    if (node.kind === "expired") return [{ from: tableId(node.table), to, kind: "stream" }];
    const operations = node.kind === "transact" ? operationsOf(node.transaction) : [];
    const accesses = [...new Set(operations.map(({ table }) => table))].map((table): TopologyEdge => {
      const written = operations.some((operation) => operation.table === table && writes(operation));
      return { from: to, to: tableId(table), kind: written ? "writes" : "reads" };
    });
    return [
      ...[...new Set(node.inputs)].map((input): TopologyEdge => ({ from: nodeId(input), to, kind: "stream" })),
      ...accesses,
    ];
  });
  return {
    nodes: [
      ...nodes.map((node) => ({ id: nodeId(node), kind: node.kind, label: node.name, location: node.location })),
      ...tables.map((table) => ({
        id: tableId(table),
        kind: "table" as const,
        label: table.name,
        location: table.location,
      })),
    ],
    edges,
  };
}

/** Ones rather than zeros, which a job would refuse as a size or a duration. */
function standIn(type: TypeSpec): unknown {
  switch (type.kind) {
    case "bigint":
      return 1n;
    case "decimal":
      return new Decimal(type.scale < type.precision ? powerOfTen(type.scale) : 0n, type.scale);
    case "bool":
      return false;
    case "text":
      return "1";
    case "enum":
      return type.values[0];
    case "list":
      return [];
    case "struct":
      return Object.fromEntries(type.fields.map((field) => [field.name, standIn(field.type)]));
    default:
      return 1;
  }
}
