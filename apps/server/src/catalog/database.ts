import { messageOf, UsageError } from "@millrace/engine";
import Sqlite from "libsql";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { systemCodeOf } from "../system-error.ts";
import { MIGRATIONS } from "./migrations.ts";

type Value = string | number | null;

/**
 * The catalog's SQLite file, which one server at a time may open. Users' text goes in `_json` columns, as JSON, and
 * comes out parsed under the name without the suffix: SQLite text would not keep a NUL or half a surrogate pair.
 */
export class Database {
  private readonly statements = new Map<string, Sqlite.Statement<[Value[]]>>();

  private constructor(private readonly sqlite: Sqlite.Database) {}

  static open(path: string): Database {
    let sqlite: Sqlite.Database | undefined;
    try {
      restrictToOwner(path);
      sqlite = new Sqlite(path, { timeout: 0 });
      const database = new Database(sqlite);
      sqlite.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
      database.migrate();
      sqlite.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
      return database;
    } catch (error) {
      sqlite?.close();
      const busy = systemCodeOf(error) === "SQLITE_BUSY";
      const cause = busy ? "another Millrace server is using it. Stop that one, or pass --data-dir" : messageOf(error);
      throw new UsageError(`Can't open ${path}: ${cause}`);
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepare(sql)
      .all(values)
      .map((row) => parseJsonColumns(row as object) as Row);
  }

  first<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Returns the id of the row that it inserted, if it did. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.prepare(sql).run(values).lastInsertRowid);
  }

  transaction<Result>(work: () => Result): Result {
    return this.sqlite.transaction(work)() as Result;
  }

  /** Like `run`, but what the statement replaces or deletes is wiped from the disk, and not just marked as free. */
  runWiping(sql: string, ...values: Value[]): number {
    this.sqlite.exec("PRAGMA secure_delete = ON");
    try {
      return this.run(sql, ...values);
    } finally {
      this.sqlite.exec("PRAGMA secure_delete = OFF; PRAGMA wal_checkpoint(TRUNCATE)");
    }
  }

  /** A commit outlasts a killed server, but only after this does it outlast a power cut. */
  sync(): void {
    this.sqlite.exec("PRAGMA wal_checkpoint(FULL)");
  }

  close(): void {
    this.sqlite.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    this.sqlite.close();
  }

  private prepare(sql: string): Sqlite.Statement<[Value[]]> {
    const statement = this.statements.get(sql) ?? this.sqlite.prepare<[Value[]]>(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private migrate(): void {
    const version = this.first<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
    if (version > MIGRATIONS.length) {
      throw new Error(
        `it was written by a newer Millrace (schema version ${version}; this one knows up to ${MIGRATIONS.length}). ` +
          "Upgrade Millrace, or pass another --data-dir",
      );
    }
    for (let done = version; done < MIGRATIONS.length; done++) {
      this.transaction(() => this.sqlite.exec(`${MIGRATIONS[done]}; PRAGMA user_version = ${done + 1}`));
    }
  }
}

/** The catalog holds passwords. SQLite gives a new journal the mode of its database. */
function restrictToOwner(path: string): void {
  if (!existsSync(path)) writeFileSync(path, "", { flag: "a", mode: 0o600 });
  for (const file of [path, `${path}-wal`].filter(existsSync)) chmodSync(file, 0o600);
}

function parseJsonColumns(row: object): object {
  return Object.fromEntries(
    Object.entries(row).map(([name, value]: [string, unknown]) =>
      name.endsWith("_json") ? [name.slice(0, -"_json".length), JSON.parse(value as string)] : [name, value],
    ),
  ) as object;
}
