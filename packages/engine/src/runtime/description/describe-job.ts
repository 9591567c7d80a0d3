import type { ColumnDescription, JobDescription, ParameterDescription } from "@millrace/shared";
import { Decimal, powerOfTen } from "../../columns/decimal.ts";
import { typeName, type Field, type TypeSpec } from "../../columns/field.ts";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import { formatText } from "../../formats/index.ts";
import { isDeclaredTable, type JobPlan, type TablePlan } from "../../plan/plan.ts";
import { loadJob } from "../load-job.ts";
import type { TypedValues } from "../parameters.ts";
import { carriesDiff } from "../queries/planning/declared-columns.ts";
import {
  planQueries,
  queryExplanation,
  queryWarnings,
  type PlannedQueries,
} from "../queries/planning/describe-queries.ts";
import { describeQueryable } from "../queries/planning/queryable.ts";
import { tableFieldsOf } from "../queries/planning/script-job.ts";
import { describeTopology } from "./describe-topology.ts";

/** Builds the job, which runs its code, and tells what it declares. A required parameter may be left out. */
export function describeJob(compiled: CompiledJob, params: TypedValues = {}): JobDescription {
  const job = loadJob(compiled, params, ({ type }) => standIn(type));
  return describePlan(job.plan, planQueries(job));
}

export function describePlan(plan: JobPlan, planned: PlannedQueries | null): JobDescription {
  const sources = plan.nodes.filter((node) => node.kind === "source");
  const queries = planned?.plan.queries ?? [];
  return {
    name: plan.name,
    ...(plan.partitions !== undefined && { partitions: plan.partitions }),
    params: plan.params.map(describeParameter),
    streams: sources
      .filter((node) => !isDeclaredTable(node))
      .map(({ name, fields, timeField, slackMs, partitionBy, generators }) => ({
        name,
        columns: fields.map(describeColumn),
        timeColumn: timeField,
        ...(slackMs > 0 && { slackMs }),
        ...(partitionBy !== undefined && { partitionBy }),
        generators: generators.map(({ name, events, settings }) => ({
          name,
          events,
          settings: settings.map(describeParameter),
        })),
      })),
    tables: [...plan.tables, ...sources.filter(isDeclaredTable).map(tableFieldsOf)].map(
      ({ name, keyFields, fields, partitionBy }: Pick<TablePlan, "name" | "keyFields" | "fields" | "partitionBy">) => ({
        name,
        key: keyFields.map(describeColumn),
        columns: fields.map(describeColumn),
        ...(partitionBy !== undefined && { partitionBy }),
      }),
    ),
    outputs: [
      ...plan.nodes
        .filter((node) => node.kind === "output")
        .map((output) => ({ ...output, query: queries.find(({ node }) => node === output.inputs[0]) })),
      ...queries.filter(({ node }) => node === null).map((query) => ({ ...query, query })),
    ].map(({ name, fields, query }) => ({
      name,
      columns: fields.map(describeColumn),
      isRelation: query !== undefined && carriesDiff(query),
    })),
    topology: describeTopology(plan, planned),
    explanation: planned && queryExplanation(planned),
    warnings: planned ? queryWarnings(planned) : [],
    queryable: describeQueryable(plan, planned),
  };
}

export function describeColumn({ name, type }: Field): ColumnDescription {
  return { name, type: typeName(type) };
}

function describeParameter(field: Field): ParameterDescription {
  const { defaultValue } = field.type;
  return {
    ...describeColumn(field),
    defaultText: defaultValue === undefined ? null : formatText(field.type, defaultValue),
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
