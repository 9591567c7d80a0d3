import Database from "libsql";
import type { Cell, Reply } from "../database.ts";
import { decodeReply, encodeReply, FIND_RECEIPT, INSERT_RECEIPT } from "../receipts.ts";
import type { SqliteCall, SqliteValue } from "./protocol.ts";

/** Short, since every call waits behind the one that waits for a lock. Longer waits are the retries'. */
const BUSY_TIMEOUT_MS = 5;

/** Runs calls on a SQLite file, one at a time. */
export class SqliteFile {
  private readonly database: Database.Database;
  private readonly statements = new Map<string, { statement: Database.Statement; columns: string[] }>();

  constructor(path: string, { isOwn, isTemporary }: { isOwn: boolean; isTemporary: boolean }) {
    this.database = new Database(path);
    this.database.defaultSafeIntegers(true);
    this.database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    if (isTemporary)
      this.database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF");
    else if (isOwn) this.database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  }

  execute(call: SqliteCall): Reply {
    const { database } = this;
    if (!call.writes && call.texts.length <= 1) return this.runAll(call);
    try {
      database.exec(call.writes ? "BEGIN IMMEDIATE" : "BEGIN");
      const reply = this.runOnce(call);
      database.exec("COMMIT");
      return reply;
    } finally {
      if (database.inTransaction) database.exec("ROLLBACK");
    }
  }

  close(): void {
    this.database.close();
  }

  private runOnce(call: SqliteCall): Reply {
    const { receipt } = call;
    if (!receipt) return this.runAll(call);
    const [found] = this.run(`${FIND_RECEIPT} ?`, [receipt.id]).rows;
    if (found) return decodeReply(found[0] as string);
    const reply = this.runAll(call);
    this.run(`${INSERT_RECEIPT} VALUES (?, ?, ?)`, [receipt.id, BigInt(receipt.expiresMs), encodeReply(reply)]);
    return reply;
  }

  private runAll({ texts, values, wantsRows }: SqliteCall): Reply {
    let reply: Reply = { rowCount: 0, columns: [], rows: [] };
    for (let at = 0; at < texts.length; at++) reply = this.run(texts[at], values[at]);
    return wantsRows ? reply : { rowCount: reply.rowCount, columns: [], rows: [] };
  }

  private run(text: string, values: readonly SqliteValue[]): Reply {
    const prepared = this.statements.get(text) ?? this.prepare(text);
    const { statement } = prepared;
    if (prepared.columns.length === 0) return { rowCount: statement.run(values).changes, columns: [], rows: [] };
    const rows = (statement.all(values) as unknown[][]).map((row) => row.map(cellOf));
    // SELECT * follows its table when that gains or loses a column.
    if (rows.length > 0 && rows[0].length !== prepared.columns.length) prepared.columns = columnsOf(statement);
    return { rowCount: rows.length, columns: prepared.columns, rows };
  }

  private prepare(text: string): { statement: Database.Statement; columns: string[] } {
    const statement = this.database.prepare(text);
    const columns = columnsOf(statement);
    const prepared = { statement: columns.length > 0 ? statement.raw() : statement, columns };
    this.statements.set(text, prepared);
    return prepared;
  }
}

function columnsOf(statement: Database.Statement): string[] {
  return statement.columns().map(({ name }) => name);
}

function cellOf(value: unknown): Cell {
  if (value === null || typeof value === "string" || Number.isFinite(value)) return value as Cell;
  // As PostgreSQL prints bytes.
  if (typeof value === "object") return `\\x${Buffer.from(value as Uint8Array).toString("hex")}`;
  return String(value);
}
