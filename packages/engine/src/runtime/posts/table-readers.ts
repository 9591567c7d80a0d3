import { Misfit } from "../../columns/conform.ts";
import { typeName, type Field } from "../../columns/field.ts";
import { parseText, recordToJson } from "../../formats/index.ts";
import type { GroupPlan, PlanNode } from "../../plan/plan.ts";
import { causesOf, waitsForQuery } from "../../plan/upstream.ts";
import { NO_ROW } from "../../state/row-store.ts";
import type { Table } from "../../state/table.ts";
import type { Port } from "../port.ts";
import type { DeclaredTable } from "../queries/declared-table.ts";
import { tableFieldsOf } from "../queries/planning/script-job.ts";
import { contentsOfRows } from "../queries/table-contents.ts";
import type { TableRow } from "../run-options.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { refused, type LookupAnswer, type Refused } from "./answers.ts";

/** A table of either kind, as a lookup needs it. */
export interface TableReader {
  readonly name: string;
  readonly keyFields: readonly Field[];
  readonly fields: readonly Field[];
  /** All changes before its frontier are committed. Null if nothing changes the table. */
  readonly port: Port | null;
  /** The nodes whose events can change it, by themselves or through a query. */
  readonly writers: ReadonlySet<PlanNode>;
  readonly waitsForQuery: boolean;
  find(key: readonly unknown[]): TableRow | null;
}

export function tableReadersOf(wiring: Wiring): TableReader[] {
  return [...wiring.tables.map((table) => readerOf(table, wiring)), ...wiring.declaredTables.map(declaredReaderOf)];
}

export function parseKey({ name, keyFields }: TableReader, texts: readonly string[]): unknown[] | Refused {
  if (keyFields.length === 0) return refused("invalid", `The table "${name}" has no primary key`);
  if (texts.length !== keyFields.length) {
    const names = keyFields.map((field) => field.name).join(", ");
    return refused(
      "invalid",
      `The key of "${name}" is (${names}), so it needs ${keyFields.length}, not ${texts.length} parts`,
    );
  }
  const key = keyFields.map(({ type }, at) => parseText(type, texts[at]));
  const bad = key.findIndex((part) => part instanceof Misfit);
  if (bad < 0) return key;
  const { cause } = key[bad] as Misfit;
  return refused("invalid", `The key field "${keyFields[bad].name}" (${typeName(keyFields[bad].type)}): ${cause}`);
}

export function readRow(reader: TableReader, key: readonly unknown[]): LookupAnswer {
  const { keyFields, fields } = reader;
  const found = reader.find(key);
  if (!found) return { kind: "row", row: null };
  const record = { ...found.row, ...Object.fromEntries(keyFields.map(({ name }, at) => [name, found.key[at]])) };
  return { kind: "row", row: recordToJson([...keyFields, ...fields], record) };
}

function readerOf(table: Table, { plan, portOf }: Wiring): TableReader {
  const groupOf = (of: Table["plan"]): GroupPlan | undefined => plan.groups.find(({ tables }) => tables.includes(of));
  const nodesOf = (group?: GroupPlan): PlanNode[] =>
    group?.members.flatMap(({ node, expired }) => node ?? expired ?? []) ?? [];
  const own = nodesOf(groupOf(table.plan));
  const writers = new Set(own.flatMap((node) => [...causesOf(node)]));
  for (const node of writers) {
    if (node.kind !== "query") continue;
    const read = [...node.inputs, ...node.tables.flatMap((each) => nodesOf(groupOf(each)))];
    for (const input of read) for (const cause of causesOf(input)) writers.add(cause);
  }
  const { name, keyFields, fields } = table.plan;
  return {
    name,
    keyFields,
    fields,
    port: own.length > 0 ? portOf(own[0]) : null,
    writers,
    waitsForQuery: own.length > 0 && waitsForQuery(own[0], plan.groups),
    find(key): TableRow | null {
      const place = table.find(key);
      const row = place === NO_ROW ? null : table.valuesOf(place);
      return row && { key, row };
    },
  };
}

function declaredReaderOf(table: DeclaredTable): TableReader {
  return {
    ...tableFieldsOf(table.node),
    port: table.port,
    writers: new Set([table.node]),
    waitsForQuery: false,
    find(key): TableRow | null {
      const [found = null] = contentsOfRows(table.node, table.rowsWithKey(key), 0).rows();
      return found;
    },
  };
}
