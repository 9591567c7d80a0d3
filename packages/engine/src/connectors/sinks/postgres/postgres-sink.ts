/**
 * Exactly once into PostgreSQL. Each transaction writes rows and moves the sink's position, which lies in the table
 * `millrace_sinks`. It moves only from where this writer last saw it, so no row is written twice even by two writers.
 * A writer signs the position with each write, and one that finds another's signature over its own is fenced.
 */
import { randomUUID } from "node:crypto";
import { Client, DatabaseError } from "pg";
import { redactDatabaseUrl, SINK_DEFAULTS, type SinkSpecOf } from "@millrace/shared";
import { describe } from "../../../invocation/postgres/postgres-errors.ts";
import type { Bookmark, Delivery, Sink, SinkPosition, SinkTarget } from "../../connector.ts";
import { SinkError } from "../sink-error.ts";
import type { TableColumn } from "./column-types.ts";
import { statementsFor } from "./row-statements.ts";
import { columnsOf, createTable, layOut, quoteName, schemaOf } from "./sink-table.ts";

const VERSION = 1;
const POSITIONS = "millrace_sinks";
const POSITION_COLUMNS = `table_name text, job_id text, output text, rows bigint NOT NULL, resent bigint NOT NULL,
  writer text NOT NULL DEFAULT '', version int NOT NULL, PRIMARY KEY (table_name, job_id, output)`;
const THIS_SINK = "table_name = $1 AND job_id = $2 AND output = $3";
/** Bad data, a broken constraint, a row too large for an index, a view's check, and a trigger's exception. */
const ROW_FAULTS = /^(22|23|54000|44|P0001)/;
/** Authorization, no such database or schema, and names or privileges. */
const SETUP_FAULTS = /^(28|3D|3F|42)/;
const FENCED = "another writer has taken over its table. Is a copy of this job running?";

interface Stored {
  readonly rows: number;
  readonly resent: number;
  readonly writer: string;
}

export class PostgresSink implements Sink {
  readonly label: string;
  readonly knowsPosition = true;
  readonly isExactlyOnce = true;
  private readonly name: string;
  private readonly writer = randomUUID();
  private hasWritten = false;
  private client: Client | null = null;
  private opened: { table: string; positions: string; columns: TableColumn[]; seen: Stored; start: number } | null =
    null;

  constructor(
    private readonly spec: SinkSpecOf<"postgres">,
    private readonly target: SinkTarget,
  ) {
    this.name = spec.table ?? target.output;
    const address = redactDatabaseUrl(spec.url)
      .replace(/\/\/[^/]*@/, "//")
      .replace(/\?.*/s, "");
    this.label = `${spec.schema === undefined ? "" : `${spec.schema}.`}${this.name} at ${address}`;
  }

  async open(stored: SinkPosition): Promise<SinkPosition> {
    const { fields, isRelation } = this.target;
    const named = quoteName(this.spec.schema, this.name);
    const start = (stored.bookmark as { start: number } | undefined)?.start ?? stored.rows;
    try {
      const client = await this.connect();
      // Sinks that start together take turns at creating tables.
      await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('${POSITIONS}'))`);
      if ((await schemaOf(client, named)) === null) await createTable(client, named, fields, isRelation);
      const schema = (await schemaOf(client, named)) as string;
      const [table, positions] = [quoteName(schema, this.name), quoteName(schema, POSITIONS)];
      if ((await schemaOf(client, positions)) === null)
        await client.query(`CREATE TABLE ${positions} (${POSITION_COLUMNS})`);
      const columns = await columnsOf(client, table);
      layOut(table, columns, fields, isRelation);

      const insert = `INSERT INTO ${positions} (table_name, job_id, output, rows, resent, version)
        VALUES ($1, $2, $3, $4, $5, ${VERSION}) ON CONFLICT DO NOTHING`;
      const isNew = (await client.query(insert, [...this.key, start, stored.resent ?? 0])).rowCount === 1;
      if (isNew && isRelation && (await client.query(`SELECT FROM ${table} LIMIT 1`)).rowCount)
        throw new SinkError(
          "setup",
          "the table is to mirror a relation, and holds rows that aren't this job's. Empty it",
        );
      // The lock waits for a commit that an earlier connection still has under way.
      const select = `SELECT rows::float8, resent::float8, writer, version FROM ${positions} WHERE ${THIS_SINK} FOR UPDATE`;
      const [seen] = (await client.query<Stored & { version: number }>(select, this.key)).rows;
      if (seen.version !== VERSION)
        throw new SinkError("setup", `its row in ${POSITIONS} has format version ${seen.version}. Upgrade Millrace`);
      await client.query("COMMIT");
      if (this.hasWritten && ![this.writer, ""].includes(seen.writer)) throw new SinkError("conflict", FENCED);
      this.hasWritten ||= seen.writer === this.writer;
      this.opened = { table, positions, columns, seen, start };
      return { rows: seen.rows, resent: seen.resent, bookmark: { start } };
    } catch (error) {
      throw failureOf(error, SETUP_FAULTS, "setup");
    }
  }

  async write(delivery: Delivery): Promise<Bookmark> {
    const { client, opened, writer } = this;
    if (!client || !opened) throw new Error("the sink isn't open");
    const { table, positions, columns, seen, start } = opened;
    const { fields, rows, first, resent } = delivery;
    const statements = statementsFor(table, layOut(table, columns, fields, rows.diff !== undefined), delivery);
    const next = {
      rows: resent === undefined ? first + rows.length : seen.rows,
      resent: resent ?? seen.resent,
      writer,
    };
    try {
      await client.query("BEGIN");
      const move = `UPDATE ${positions} SET rows = $4, resent = $5, writer = $6
        WHERE ${THIS_SINK} AND rows = $7 AND resent = $8 AND writer = $9`;
      const values = [...this.key, next.rows, next.resent, writer, seen.rows, seen.resent, seen.writer];
      // Opening it again tells who has moved it.
      if ((await client.query(move, values)).rowCount === 0) throw new Error("its position was moved by someone else");
      for (const statement of statements) await client.query(statement);
      await client.query("COMMIT");
    } catch (error) {
      const failure = failureOf(error, ROW_FAULTS, "refused");
      if (failure instanceof SinkError) await client.query("ROLLBACK");
      throw failure;
    }
    this.hasWritten = true;
    opened.seen = next;
    return { start };
  }

  async close(): Promise<void> {
    const { client } = this;
    this.client = this.opened = null;
    // It says goodbye, but nothing waits for a server that may be gone.
    client?.end(() => {});
    client?.connection.stream.destroy();
  }

  private get key(): string[] {
    return [this.name, this.target.jobId, this.target.output];
  }

  private async connect(): Promise<Client> {
    const { url, timeoutMs = SINK_DEFAULTS.timeoutMs } = this.spec;
    const client = (this.client = new Client({
      connectionString: url,
      keepAlive: true,
      connectionTimeoutMillis: timeoutMs,
      query_timeout: timeoutMs,
      fallback_application_name: "millrace",
    }));
    // A connection that breaks while idle fails the next write.
    client.on("error", () => {});
    await client.connect();
    await client.query(`SET TimeZone = 'UTC'; SET extra_float_digits = 3; SET statement_timeout = ${timeoutMs};
      SET idle_in_transaction_session_timeout = ${timeoutMs}; SET default_transaction_isolation = 'read committed';
      SELECT set_config('synchronous_commit', 'local', false) WHERE current_setting('synchronous_commit') = 'off'`);
    return client;
  }
}

function failureOf(error: unknown, faults: RegExp, kind: SinkError["kind"]): Error {
  if (error instanceof SinkError) return error;
  const message = describe(error);
  if (!(error instanceof DatabaseError))
    return message === "the server asks for a password" ? new SinkError("setup", message) : new Error(message);
  const described = `${message} (SQLSTATE ${error.code})`;
  return faults.test(error.code ?? "") ? new SinkError(kind, described) : new Error(described);
}
