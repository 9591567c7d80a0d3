import type { TablePage, TableQuery } from "@millrace/shared";
import type { Field } from "../../columns/field.ts";
import { columnReader } from "../../columns/saved-rows.ts";
import { UsageError } from "../../errors.ts";
import { keyToJson, type KeyParts } from "../../state/keys.ts";
import { NO_ROW } from "../../state/row-store.ts";
import { saveRowsOf } from "../../state/save-table.ts";
import type { Table } from "../../state/table.ts";
import { inSlices } from "../../storage/in-slices.ts";
import { cutOfTable } from "../cuts/cut-tables.ts";
import type { Cut } from "../cuts/cut.ts";
import { cellText } from "../../formats/output/cell-text.ts";
import { KeyPicker } from "./key-picker.ts";

const ROWS_BETWEEN_CLOCKS = 1024;
const SCANS = 2;
/** Stands for the key of a table that has none. */
const POSITION = { name: "position", type: { kind: "int" } } as Field;

/**
 * A page of a running job's table. The keys are scanned in place, a millisecond at a time between batches, so the counts
 * may span several batches. The page's values are all of one.
 */
export async function pageOfTable(table: Table, query: TableQuery): Promise<TablePage> {
  const { name, keyFields, fields } = table.plan;
  for (let scan = 0; scan < SCANS; scan++) {
    const { heap } = table;
    const picker = new KeyPicker<null>(keyFields, query);
    await inSlices(table.end, ROWS_BETWEEN_CLOCKS, (from, to) => {
      for (let row = from; row < to && table.heap === heap; row++)
        if (table.exists(row)) picker.offer(table.keyOf(row), null);
    });
    // Compaction renumbers the rows, and leaves a new heap.
    if (table.heap !== heap) continue;
    const { picked, offset } = picker.page();
    const rows = picked.flatMap(({ order: key }) => {
      const row = table.find(key);
      const values = row === NO_ROW ? null : table.valuesOf(row);
      return values
        ? [rowOf([...keyFields, ...fields], [...key, ...fields.map((field) => values[field.name])], key)]
        : [];
    });
    // A row that was deleted and written again during the scan is met twice.
    const distinct = rows.filter(({ key }, at) => key !== rows[at - 1]?.key);
    return { rows: distinct, offset, matches: picker.matches, total: picker.total };
  }
  const tables = [cutOfTable(name, table.plan, await saveRowsOf(table))];
  return pageOfCut({ tables }, { name, key: keyFields }, query);
}

/** A page of a table's copy. The key's columns come first in its rows. */
export async function pageOfCut(
  { tables }: Pick<Cut, "tables">,
  { name, key }: { name: string; key: readonly { name: string }[] },
  query: TableQuery,
): Promise<TablePage> {
  const table = tables.find((each) => each.name === name && each.kind === "table");
  if (!table?.pages) throw new UsageError(`The run's state has no table "${name}"`);
  const keyPlaces = key.map((part) => table.fields.findIndex((field) => field.name === part.name));
  const places = [...new Set([...keyPlaces, ...table.fields.keys()])];
  const fields = places.map((at) => table.fields[at]);
  type Readers = ((row: number) => unknown)[];
  const picker = new KeyPicker<[Readers, number]>(key.length > 0 ? fields : [POSITION], query);
  for (const { length, columns } of table.pages) {
    const readers = places.map((at) => columnReader(table.fields[at].type, columns[at]));
    const keyReaders = key.length > 0 ? readers.slice(0, key.length) : [(): number => picker.total + 1];
    await inSlices(length, ROWS_BETWEEN_CLOCKS, (from, to) => {
      for (let row = from; row < to; row++)
        picker.offer(
          keyReaders.map((read) => read(row)),
          [readers, row],
        );
    });
  }
  const { picked, offset } = picker.page();
  const rows = picked.map(({ order, place: [readers, row] }) =>
    rowOf(
      fields,
      readers.map((read) => read(row)),
      order,
    ),
  );
  return { rows, offset, matches: picker.matches, total: picker.total };
}

function rowOf(fields: readonly Field[], values: readonly unknown[], key: KeyParts): TablePage["rows"][number] {
  return {
    key: keyToJson(key),
    cursor: key.map(String),
    cells: fields.map((field, at) => cellText(field, values[at])),
  };
}
