import { countOf } from "@millrace/shared/counts";
import type { Field } from "../../columns/field.ts";
import { columnReader, type SavedRows } from "../../columns/saved-rows.ts";
import { valueToJson } from "../../formats/index.ts";
import { isDeclaredTable, type TablePlan } from "../../plan/plan.ts";
import { rowCountOf, type SavedTable, type TablePage, type VersionPage } from "../../state/saved-table.ts";
import type { LoadedJob } from "../load-job.ts";
import { tableFieldsOf } from "../queries/planning/script-job.ts";
import { ColumnMapping } from "./column-mapping.ts";
import type { Migration } from "./migration.ts";

type TableShape = Omit<TablePlan, "location">;

export function migrateTables(migration: Migration): void {
  const { renames } = migration;
  const [before, after] = [tablesOf(migration.before), tablesOf(migration.after)];
  const partOf = ({ name }: TableShape): SavedTable | undefined => migration.oldPart(`table:${name}`);
  for (const table of after) {
    const old = before.find(({ name }) => name === renames.formerName("table", table.name));
    const saved = old && partOf(old);
    if (saved) migration.state.parts.set(`table:${table.name}`, migrateTable(migration, old, table, saved));
    else migration.note("table", table.name, "added");
  }
  for (const old of before.filter(({ name }) => renames.newName("table", name) === null)) {
    const saved = partOf(old);
    const rows = saved ? rowCountOf(saved) : 0;
    migration.note("table", old.name, rows > 0 ? "dropped" : "removed", countOf(rows, "row"));
  }
}

function tablesOf({ plan }: LoadedJob): TableShape[] {
  const declared = plan.nodes.filter((node) => node.kind === "source").filter(isDeclaredTable);
  const shapes = declared.map((node) => {
    const { name, keyFields, fields } = tableFieldsOf(node);
    const withRename = (field: Field): Field => ({
      ...field,
      renamedFrom: node.fields.find((own) => own.name === field.name)?.renamedFrom,
    });
    return { name, keyFields: keyFields.map(withRename), fields: fields.map(withRename) };
  });
  return [...plan.tables, ...shapes.map((shape) => ({ ...shape, expires: null, windowMs: null }))];
}

function migrateTable(migration: Migration, old: TableShape, table: TableShape, saved: SavedTable): SavedTable {
  const { name, keyFields, fields } = table;
  const rows = countOf(rowCountOf(saved), "row");
  migration.noteKept("table", name, old.name, rows);
  const oldFields = [...old.keyFields, ...old.fields];
  const columns = new ColumnMapping(oldFields, [...keyFields, ...fields]);
  const originOf = (field: Field | null): Field | null =>
    field && columns.origins[[...keyFields, ...fields].indexOf(field)];
  const hasVersions = table.windowMs !== null && Boolean(saved.versions?.length);
  const [key, oldKey] = [keyFields, old.keyFields].map((all) => all.map((field) => field.name).join(", ") || "none");
  const isSameKey =
    old.keyFields.every((field) => keyFields.some((now) => originOf(now) === field)) &&
    keyFields.every((now) => !old.fields.includes(originOf(now) as Field)) &&
    (keyFields.length === 0 || old.keyFields.length > 0);
  if (!isSameKey && (rowCountOf(saved) > 0 || hasVersions)) {
    const remedy = "Declare a rename, or give the table another name and load it from a dump of this one";
    migration.note("table", name, "refused", `its key can't change from (${oldKey}) to (${key}). ${remedy}`);
    return saved;
  }

  let pages: TablePage[] = saved.pages.map((page) => ({
    ...page,
    ...columns.convert(page, (row) => keyLabel(old.keyFields, page, row)),
  }));
  const versions = hasVersions
    ? saved.versions?.map((page) => migrateVersions(migration, old, table, page))
    : undefined;
  for (const { column, effect, detail } of columns.changes(rows))
    migration.note("column", `${name}.${column}`, effect, detail);
  if (table.expires && (!old.expires || originOf(table.expires) !== old.expires))
    pages = rearm(migration, table, pages);
  if (old.expires && !table.expires) migration.note("table", name, "changed", "its rows no longer expire");
  if ((table.windowMs ?? -1) > (old.windowMs ?? -1))
    migration.note("table", name, "changed", "its longer window fills from the versions that are kept now");
  return { ...saved, keyFields, fields, pages, versions };
}

function migrateVersions(migration: Migration, old: TableShape, table: TableShape, page: VersionPage): VersionPage {
  const mappings = [new ColumnMapping(old.keyFields, table.keyFields), new ColumnMapping(old.fields, table.fields)];
  const [keys, values] = [page.keys, page.values].map((rows, at) => mappings[at].convert(rows, () => " (in a window)"));
  for (const { column, effect, detail } of mappings.flatMap((mapping) => mapping.changes("the versions in a window"))) {
    const name = `${table.name}.${column}`;
    const isNoted = migration.changes.some((change) => change.name === name && change.effect === effect);
    if (effect === "refused" && !isNoted) migration.note("column", name, effect, detail);
  }
  return { ...page, keys, values };
}

/** Rows expire by another column from now on. */
function rearm(
  migration: Migration,
  { name, keyFields, fields, expires }: TableShape,
  pages: TablePage[],
): TablePage[] {
  const { startsAt } = migration;
  const place = [...keyFields, ...fields].indexOf(expires as Field);
  const armed = pages.map((page) => ({
    ...page,
    due: (page.columns[place] as Float64Array).map((time) => Math.max(time, startsAt)),
  }));
  const overdue = armed.reduce((count, { due }) => count + due.filter((time) => time === startsAt).length, 0);
  const detail = `its rows expire by ${expires?.name}`;
  if (overdue === 0) migration.note("table", name, "changed", detail);
  else migration.note("table", name, "dropped", `${detail}, ${countOf(overdue, "row")} at once`);
  return armed;
}

function keyLabel(keyFields: readonly Field[], { columns }: SavedRows, row: number): string {
  const parts = keyFields.map(({ type }, at) => valueToJson(type, columnReader(type, columns[at])(row)));
  return parts.length === 0 ? "" : ` (key ${parts.join(", ")})`;
}
