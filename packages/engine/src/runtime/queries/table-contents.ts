import type { DeclaredSource } from "@millrace/shared/cql";
import { Decimal } from "../../columns/decimal.ts";
import { recordAt, type Rows } from "../../columns/rows.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import type { SourceNode } from "../../plan/plan.ts";
import { compareKeys } from "../../state/keys.ts";
import type { TableContents, TableRow } from "../run-options.ts";
import { scanConversions } from "./conversion.ts";
import { tableFieldsOf } from "./planning/script-job.ts";

/** A `.cql` job's table as callers outside the engine see it. Without a key, its rows are in the order of their loading. */
export function contentsOfRows(node: SourceNode, rows: Rows, sizeBytes: number): TableContents {
  const all = fieldsOfColumns((node.declared as DeclaredSource).columns);
  const { name, keyFields, fields } = tableFieldsOf(node);
  return {
    name,
    keyFields,
    fields,
    rowCount: rows.length,
    sizeBytes,
    rows(): Iterable<TableRow> {
      const { length } = rows;
      const converted = scanConversions(node, node.fields, all).map((convert, at) => convert(rows.columns[at], length));
      return Array.from({ length }, (_, at): TableRow => {
        const record = recordAt(all, { length, columns: converted }, at);
        return {
          key: keyFields.map(({ name }) => record[name]),
          row: Object.fromEntries(fields.map(({ name }) => [name, record[name]])),
        };
      }).sort((a, b) => compareKeys(a.key.map(sortable), b.key.map(sortable)));
    },
  };
}

function sortable(value: unknown): unknown {
  return value instanceof Decimal ? value.units : value;
}
