import type { DuckDBConnection } from "@duckdb/node-api";
import type { SqlColumn, SqlTable } from "@millrace/shared";
import type { Field } from "../columns/field.ts";
import { selectAggregates, selectRows } from "../archive/view-sql.ts";
import { openArchiveView, type ArchiveView } from "../archive/view.ts";
import { appendRows } from "../duckdb/append.ts";
import { quoteName } from "../duckdb/quote.ts";
import { distinctNames, duckColumnsOf, duckTypeOf } from "../duckdb/types.ts";
import { UsageError } from "../errors.ts";
import { pickRows, type Rows } from "../columns/rows.ts";
import { DOWNSAMPLED_SUFFIX, NAME_SUFFIXES } from "../runtime/cuts/cut.ts";
import type { Cut, CutArchive, CutPage, CutTable } from "../runtime/cuts/cut.ts";
import type { Statement } from "./statement.ts";
import { timeBoundsOf } from "./time-bounds.ts";

type Source = { readonly name: string } & (
  | { readonly kind: CutTable["kind"]; readonly table: CutTable }
  | { readonly kind: "archive" | "downsampled"; readonly archive: CutArchive }
);

/** All that a query could name. An archive is opened only if it is named or listed. */
export class Sources {
  /** By their names in lower case. */
  private readonly sources = new Map<string, Source>();
  private readonly views = new Map<CutArchive, ArchiveView>();
  /** The named aggregates of the job's own archives. */
  private readonly aggregates: { name: string; upToRow: number }[] = [];

  constructor(
    private readonly connection: DuckDBConnection,
    cut: Cut,
    others: readonly CutArchive[],
  ) {
    const archives = [
      ...cut.archives,
      ...others.filter(({ folder }) => !cut.archives.some((own) => own.folder === folder)),
    ];
    for (const table of cut.tables) this.add({ name: table.name, kind: table.kind, table });
    for (const archive of archives) this.add({ name: archive.name, kind: "archive", archive });
    for (const archive of archives) this.add({ name: archive.name + DOWNSAMPLED_SUFFIX, kind: "downsampled", archive });
  }

  async list(): Promise<SqlTable[]> {
    const tables: SqlTable[] = [];
    for (const source of await this.existing())
      tables.push({ name: source.name, kind: source.kind, columns: await this.columnsOf(source) });
    return tables;
  }

  /** Defines what the statement names, and gives the files that it will read. */
  async load(statement: Statement): Promise<string[]> {
    const named = new Set(statement.listsTables ? await this.existing() : []);
    for (const { name, place, isLocal } of statement.references) {
      const source = this.sources.get(name.toLowerCase());
      if (source && (await this.exists(source))) named.add(source);
      else if (!isLocal) {
        const names = (await this.existing()).map((each) => each.name).join(", ");
        const choice = names ? `These can be queried: ${names}` : "There is nothing to query here";
        throw new UsageError(`There is no table "${name}"${place}. ${choice}`);
      }
    }
    for (const source of named) await this.define(source, statement);
    return [...this.views.values()].flatMap((view) => [...view.files, ...view.aggregateFiles].map(({ path }) => path));
  }

  /** Whether rows from after the cut had expired into aggregates by the time their archive was opened. */
  async hasLaterAggregates(): Promise<boolean> {
    for (const { name, upToRow } of this.aggregates) {
      const later = await this.connection.runAndReadAll(
        `FROM ${quoteName(name)} WHERE _last_row >= ${upToRow} LIMIT 1`,
      );
      if (later.currentRowCount > 0) return true;
    }
    return false;
  }

  async release(): Promise<void> {
    await Promise.allSettled([...this.views.values()].map((view) => view.release()));
  }

  private add(source: Source): void {
    let { name } = source;
    while (this.sources.has(name.toLowerCase())) name += NAME_SUFFIXES[source.kind];
    this.sources.set(name.toLowerCase(), { ...source, name });
  }

  private async existing(): Promise<Source[]> {
    const found: Source[] = [];
    for (const source of this.sources.values()) {
      const isOptional = "archive" in source && source.archive.isOptional;
      const exists = await this.exists(source).catch((error: unknown) => {
        if (isOptional) return false;
        throw error;
      });
      if (exists) found.push(source);
    }
    return found;
  }

  /** It opens an archive, so that none moves on while the tables are being loaded. */
  private async exists(source: Source): Promise<boolean> {
    if ("table" in source) return true;
    const { downsample } = await this.viewOf(source.archive);
    return source.kind === "archive" || downsample !== null;
  }

  private async viewOf(archive: CutArchive): Promise<ArchiveView> {
    const view = this.views.get(archive) ?? (await openArchiveView(archive.folder, { upToRow: archive.upToRow }));
    this.views.set(archive, view);
    return view;
  }

  private async columnsOf(source: Source): Promise<SqlColumn[]> {
    if ("table" in source) return columnsOfFields(source.table.fields);
    const view = await this.viewOf(source.archive);
    if (source.kind === "archive") return columnsOfFields(view.fields);
    const described = await this.connection.runAndReadAll(`DESCRIBE ${selectAggregates(view)}`);
    return described.getRows().map(([name, type]) => ({ name: name as string, type: type as string }));
  }

  private async define(source: Source, statement: Statement): Promise<void> {
    const { connection } = this;
    const { name } = source;
    if ("table" in source) {
      const { fields, pages } = source.table;
      if (pages === null) throw new Error(`The cut lacks the rows of "${name}"`);
      await connection.run(`CREATE TABLE ${quoteName(name)} (${duckColumnsOf(fields)})`);
      return appendRows(connection, name, fields, pages.map(withCopies));
    }
    const view = await this.viewOf(source.archive);
    const select =
      source.kind === "archive"
        ? await selectRows(connection, view, `${name} (newest rows)`, timeBoundsOf(statement, name, view.timeColumn))
        : selectAggregates(view);
    await connection.run(`CREATE VIEW ${quoteName(name)} AS ${select}`);
    if (source.kind === "downsampled" && view.upToRow < Infinity) this.aggregates.push({ name, upToRow: view.upToRow });
  }
}

function columnsOfFields(fields: readonly Field[]): SqlColumn[] {
  const names = distinctNames(fields.map(({ name }) => name));
  return fields.map(({ type }, at) => ({ name: names[at], type: duckTypeOf(type) }));
}

function withCopies(page: CutPage): CutPage {
  const { copies } = page;
  if (!copies || copies.every((count) => count === 1)) return page;
  const rows: number[] = [];
  copies.forEach((count, row) => {
    for (let copy = 0; copy < count; copy++) rows.push(row);
  });
  return pickRows(page as Rows, rows);
}
