import type { DuckDBConnection, DuckDBDataChunk, DuckDBType, DuckDBValue } from "@duckdb/node-api";
import { loadDuckDb, openDuckDb, type DuckDb } from "../../duckdb/open.ts";
import { InputError, messageOf } from "../../errors.ts";

export interface RelationColumn {
  readonly name: string;
  readonly type: DuckDBType;
}

/** A DuckDB of an input's own. It has one thread, so that it reads no further ahead than it is asked to. */
export class Relations {
  private constructor(
    readonly duck: DuckDb,
    readonly connection: DuckDBConnection,
    private readonly label: string,
    readonly close: () => void,
  ) {}

  static async open(label: string, settings: Readonly<Record<string, string>> = {}): Promise<Relations> {
    const instance = await openDuckDb({ threads: "1", enable_external_file_cache: "false", ...settings });
    const connection = await instance.connect();
    return new Relations(await loadDuckDb(), connection, label, () => {
      connection.closeSync();
      instance.closeSync();
    });
  }

  /** `from` is what follows FROM. */
  async columnsOf(from: string): Promise<RelationColumn[]> {
    const result = await this.connection.run(`FROM ${from} LIMIT 0`).catch(this.fail);
    return result.columnNames().map((name, at) => ({ name, type: result.columnType(at) }));
  }

  async rows(sql: string): Promise<DuckDBValue[][]> {
    return (await this.connection.runAndReadAll(sql).catch(this.fail)).getRows();
  }

  /** Throws unless there are `rowCount` rows, since a stream that fails midway may just seem to end. */
  async *chunks(sql: string, rowCount: number): AsyncGenerator<DuckDBDataChunk> {
    const result = await this.connection.stream(sql).catch(this.fail);
    let count = 0;
    for (let chunk; (chunk = await result.fetchChunk().catch(this.fail))?.rowCount; count += chunk.rowCount)
      yield chunk;
    if (count !== rowCount) this.fail(`it is damaged, and ends after ${count} of its ${rowCount} rows`);
  }

  private readonly fail = (error: unknown): never => {
    throw new InputError(`Can't read ${this.label}: ${messageOf(error).split("\n")[0]}`);
  };
}
