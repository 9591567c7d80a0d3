import type { DeclaredSource } from "@millrace/shared/cql";
import type { Rows } from "../../columns/rows.ts";
import type { SourceNode } from "../../plan/plan.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import type { SavedTable } from "../../state/saved-table.ts";
import { scanConversions } from "../queries/conversion.ts";
import type { CutTable } from "./cut.ts";

export function cutOfTable(
  name: string,
  { keyFields, fields }: Pick<SavedTable, "keyFields" | "fields">,
  pages: CutTable["pages"],
): CutTable {
  return { name, kind: "table", fields: [...keyFields, ...fields], pages };
}

/** A `.cql` job's table, with the columns that its queries see. `rows` have those of its input. */
export function cutOfDeclaredTable(node: SourceNode, rows: readonly Rows[] | null): CutTable {
  const fields = fieldsOfColumns((node.declared as DeclaredSource).columns);
  const conversions = scanConversions(node, node.fields, fields);
  const pages = rows?.map(({ length, columns }) => ({
    length,
    columns: conversions.map((convert, at) => convert(columns[at], length)),
  }));
  return { name: node.name, kind: "table", fields, pages: pages ?? null };
}
