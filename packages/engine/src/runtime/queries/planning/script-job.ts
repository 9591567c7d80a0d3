import { basename, extname } from "node:path";
import type { DeclaredSource } from "@millrace/shared/cql";
import { MAX_SOURCES } from "../../../columns/batch.ts";
import { t } from "../../../columns/column-type.ts";
import type { Field, TypeSpec } from "../../../columns/field.ts";
import type { JobPlan, SourceNode } from "../../../plan/plan.ts";
import { fieldsOfColumns } from "../../../query/fields.ts";
import { isSameName } from "../../../same-name.ts";
import { Catalog, fileLocator, type BoundQuery } from "./catalog.ts";
import { asOutput } from "./registered-queries.ts";
import { generatorOf } from "./script-generator.ts";

/** In a table's input, −1 in this field deletes the row. */
export const DIFF_FIELD = "diff";

export interface JobQueries {
  readonly catalog: Catalog;
  readonly declared: readonly BoundQuery[];
}

/** The plan of a `.cql` job: a source node for each stream and table, and its queries as outputs. */
export function planScript(text: string, file: string): { plan: JobPlan; queries: JobQueries } {
  const catalog = new Catalog();
  const script = catalog.compile(text, fileLocator(file, text));
  if (script.sources.length > MAX_SOURCES)
    throw catalog.refusal(`A job can have at most ${MAX_SOURCES} streams and tables`, script.sources[MAX_SOURCES].at);
  const nodes = script.sources.map((declared) => {
    const origin = sourceNodeOf(declared, catalog);
    const places = [...declared.columns.keys()];
    catalog.inputs.set(declared.name, { origin, source: declared, fields: origin.fields, places });
    catalog.sources.push(declared);
    return origin;
  });
  catalog.views = script.views;
  const declared = catalog.optimize(script.queries).map((query) => asOutput(query, null));
  return {
    plan: { name: basename(file, extname(file)), params: [], tables: [], nodes, groups: [], preparations: [] },
    queries: { catalog, declared },
  };
}

/** Where the input of a timestamped table has its `diff`; −1 for any other input, and if that is a column's name. */
export function diffPlaceOf({ fields, declared, timeField }: SourceNode): number {
  const last = fields.length - 1;
  return declared && last >= declared.columns.length && fields[last].name !== timeField ? last : -1;
}

/** A declared table's key, and its other columns. */
export function tableFieldsOf({ name, declared }: SourceNode): { name: string; keyFields: Field[]; fields: Field[] } {
  const { columns, key } = declared as DeclaredSource;
  const all = fieldsOfColumns(columns);
  return { name, keyFields: key.map((place) => all[place]), fields: all.filter((_, place) => !key.includes(place)) };
}

/** Its fields are those of the input: the columns, then the time field and a table's `diff` if they are no columns. */
function sourceNodeOf(declared: DeclaredSource, catalog: Catalog): SourceNode {
  const { name, time, key, generator } = declared;
  const fields: Field[] = fieldsOfColumns(declared.columns).map((field, at) => ({
    name: field.name,
    type: key.includes(at) ? required(field.type) : field.type,
    mustAppear: true,
    ...(declared.formerColumns?.[at] && { renamedFrom: declared.formerColumns[at] }),
  }));
  let timeField: string | null = null;
  if (time) {
    const at = fields.findIndex((field) => isSameName(field.name, time.field));
    timeField = at < 0 ? time.field : fields[at].name;
    const type = timeTypeOf(at < 0 ? t.timestamp.spec : fields[at].type, time.unitMs);
    fields[at < 0 ? fields.length : at] = { name: timeField, type, mayBeTicks: at < 0 };
    if (declared.yields === "relation" && !fields.some((field) => isSameName(field.name, DIFF_FIELD)))
      fields.push({ name: DIFF_FIELD, type: t.int.default(1).spec });
  }
  return {
    kind: "source",
    name,
    renamedFrom: declared.renamedFrom,
    fields,
    inputs: [],
    timeField,
    slackMs: time?.slackMs ?? 0,
    generators: generator
      ? [
          generatorOf(
            generator,
            fields.map((field) => field.name),
            timeField,
          ),
        ]
      : [],
    declared,
    location: catalog.locate(declared.at),
  };
}

/** A time is read as a plain number whatever its column's type, and in a larger unit it may have a fraction. */
function timeTypeOf({ kind }: TypeSpec, unitMs: number): TypeSpec {
  if (kind === "int" || kind === "bigint") return t.int.spec;
  return kind === "timestamp" && unitMs === 1 ? t.timestamp.spec : t.float.spec;
}

function required(type: TypeSpec): TypeSpec {
  return { ...type, nullable: false, defaultValue: undefined };
}
