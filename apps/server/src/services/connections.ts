import { testConnection } from "@millrace/engine";
import { TRPCError } from "@trpc/server";
import { isIPv6 } from "node:net";
import type { ConnectionDraft, Login } from "../api/connection-schemas.ts";
import type { ConnectionService } from "../api/services.ts";
import type { Connection, ConnectionTest } from "../api/types.ts";
import type { StoredConnection } from "../catalog/connection-store.ts";
import type { Workspace } from "./workspace.ts";

type Credentials = Pick<StoredConnection, "address" | "password">;

const SSL_MODES = { off: "disable", encrypt: "no-verify", verify: "verify-full" };

export class Connections implements ConnectionService {
  constructor(private readonly workspace: Workspace) {}

  list(): Connection[] {
    return this.workspace.connections.list().map(withoutPassword);
  }

  create(draft: ConnectionDraft): Connection {
    return this.save(undefined, draft);
  }

  update(id: number, draft: ConnectionDraft): Connection {
    return this.save(id, draft);
  }

  test(id: number | undefined, login: Login): Promise<ConnectionTest> {
    return testConnection(urlOf(this.credentialsOf(id, login)));
  }

  delete(id: number): void {
    this.workspace.connections.delete(this.workspace.connections.get(id).id);
    this.workspace.feed.publish({ kind: "connections" });
  }

  private save(id: number | undefined, { name, ...login }: ConnectionDraft): Connection {
    const saved = this.workspace.connections.save(id ?? null, { name, ...this.credentialsOf(id, login) });
    this.workspace.feed.publish({ kind: "connections" });
    return withoutPassword(saved);
  }

  /** Otherwise anyone at the page could read a saved password, by pointing its connection at a server of their own. */
  private credentialsOf(id: number | undefined, { password, ...address }: Login): Credentials {
    const stored = id === undefined ? undefined : this.workspace.connections.get(id);
    if (password !== undefined || !stored?.password) return { address, password: password ?? "" };
    if ((["host", "port", "tls"] as const).some((part) => address[part] !== stored.address[part])) {
      const message =
        "Type the password again: a saved one is only sent to the host, port and TLS that it was saved for";
      throw new TRPCError({ code: "BAD_REQUEST", message });
    }
    return { address, password: stored.password };
  }
}

export function withoutPassword({ id, name, address, password }: StoredConnection): Connection {
  return { id, name, ...address, hasPassword: password !== "" };
}

/** With the password in it. */
export function urlOf({ address: { host, port, database, user, tls }, password }: Credentials): string {
  const login = (password ? [user, password] : [user]).map(encodeURIComponent).join(":");
  const server = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return `postgres://${login}@${server}/${encodeURI(database)}?sslmode=${SSL_MODES[tls]}`;
}
