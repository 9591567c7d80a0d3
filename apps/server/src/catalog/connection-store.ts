import { TRPCError } from "@trpc/server";
import type { PostgresAddress, UrlAddress } from "../api/connection-schemas.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

/** A connection with its secret. It must not leave the server as it is. */
export interface StoredConnection {
  id: number;
  name: string;
  address: PostgresAddress | UrlAddress;
  /** PostgreSQL's password, or empty for none. For any other kind, a `UrlSecret` as JSON. */
  password: string;
}

const SELECT_CONNECTIONS = "SELECT id, name_json, address_json, password_json FROM connections";

export class ConnectionStore {
  constructor(private readonly database: Database) {}

  list(): StoredConnection[] {
    return this.database.all(`${SELECT_CONNECTIONS} ORDER BY name_json COLLATE NOCASE`);
  }

  find(id: number): StoredConnection | undefined {
    return this.database.first(`${SELECT_CONNECTIONS} WHERE id = ?`, id);
  }

  get(id: number): StoredConnection {
    return this.find(id) ?? notFound(`connection ${id}`);
  }

  /** Creates one if `id` is null. */
  save(id: number | null, { name, address, password }: Omit<StoredConnection, "id">): StoredConnection {
    if (this.list().some((other) => other.name === name && other.id !== id)) {
      throw new TRPCError({ code: "CONFLICT", message: `There is already a connection named "${name}"` });
    }
    const values = [name, address, password].map((value) => JSON.stringify(value));
    return this.get(this.database.runWiping("INSERT OR REPLACE INTO connections VALUES (?, ?, ?, ?)", id, ...values));
  }

  delete(id: number): void {
    this.database.runWiping("DELETE FROM connections WHERE id = ?", id);
  }
}
