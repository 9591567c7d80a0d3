import type { ScanNode } from "@millrace/shared/cql";
import type { TypeSpec } from "../../../columns/field.ts";
import { isDeclaredTable, type PlanNode, type TablePlan } from "../../../plan/plan.ts";
import { spansIn } from "../../../query/spans.ts";
import type { Renames } from "../../redeploy/renames.ts";
import type { BoundQuery, Catalog, QueryInput } from "../planning/catalog.ts";
import { language } from "../planning/language.ts";
import type { Place } from "./saved-plan.ts";

/** Leads from the names in one version of a job to those in the version that wrote the state. Null for what is new. */
export type FormerNames = Pick<Renames, "formerName" | "formerColumn">;

export const SAME_NAMES: FormerNames = { formerName: (_, name) => name, formerColumn: (_, column) => column };

export interface Fingerprint {
  /** Equal for queries that compute the same from the same columns, however they are written and whatever else the job has. */
  readonly digest: string;
  /** Where its parts are written. With equal digests, these correspond. */
  readonly places: readonly Place[];
}

export function fingerprintOf({ written, node }: BoundQuery, catalog: Catalog, names: FormerNames): Fingerprint {
  const { essenceOf, nodesOf, signatureOf } = language();
  const essence = essenceOf(written, (scan, read) => describeScan(scan, read, catalog, names));
  const spans = nodesOf([essence]).flatMap((each) => spansIn(each, (part) => part !== each && "yields" in part));
  return {
    digest: `${node ? "operator" : "output"} ${signatureOf(essence)}`,
    places: spans.map((span) => catalog.locate(span)),
  };
}

/** Equal for what is one stream or table in both versions. */
export function identityOf({ origin, source }: QueryInput, names: FormerNames): string {
  const pathOf = (part: PlanNode | TablePlan): string => {
    if (!("kind" in part) || (part.kind === "source" && isDeclaredTable(part)))
      return JSON.stringify(["table", names.formerName("table", part.name)]);
    const { kind, name, inputs } = part;
    if (kind === "source") return JSON.stringify([kind, names.formerName("stream", name)]);
    if (kind === "transact" || kind === "invoke" || kind === "query")
      return JSON.stringify([kind, names.formerName("operator", name)]);
    // It has no name but the one under which queries read it.
    return JSON.stringify([kind, source.name, ...inputs.map(pathOf)]);
  };
  return pathOf(origin);
}

export function formerColumnOf({ origin }: QueryInput, column: string, names: FormerNames): string | null {
  return "kind" in origin && origin.kind !== "source" ? column : names.formerColumn(origin.name, column);
}

/** A column's type as far as it tells its values. A table's rows outlast an edit, which may change those of any other type. */
export function typeOfValues({ source, fields, places }: QueryInput, column: number): string {
  const { type } = source.columns[column];
  const stored: TypeSpec = fields[places[column]].type;
  const values = source.yields === "relation" && stored.kind === "enum" ? stored.values : null;
  return JSON.stringify([type.kind, type.nullable, type.kind === "decimal" && [type.precision, type.scale], values]);
}

function describeScan(scan: ScanNode, read: readonly number[], catalog: Catalog, names: FormerNames): string {
  const input = catalog.inputs.get(scan.name) as QueryInput;
  const { columns, key, time, isFixed = false } = input.source;
  const describe = (at: number): unknown => [formerColumnOf(input, columns[at].name, names), typeOfValues(input, at)];
  const timing = time && [formerColumnOf(input, timeFieldOf(input), names), time.unitMs];
  return JSON.stringify([identityOf(input, names), read.map(describe), key.map(describe), timing ?? null, isFixed]);
}

/** As its stream spells it. An operator's rows keep their timestamps, whatever the field is called upstream. */
function timeFieldOf({ origin }: QueryInput): string {
  return ("kind" in origin && origin.kind === "source" && origin.timeField) || "";
}
