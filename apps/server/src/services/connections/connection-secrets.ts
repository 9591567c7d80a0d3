import { brokerLabel, parseBrokerUrl } from "@millrace/shared";
import { isIPv6 } from "node:net";
import type { Login, PostgresLogin, UrlLogin } from "../../api/connection-schemas.ts";
import type { Connection } from "../../api/types.ts";
import type { StoredConnection } from "../../catalog/connection-store.ts";
import { badRequest } from "../refusal.ts";

export type Credentials = Pick<StoredConnection, "address" | "password">;

/** All that it takes to connect. */
export interface UrlSecret {
  url: string;
  headers?: Record<string, string>;
}

const SSL_MODES = { off: "disable", encrypt: "no-verify", verify: "verify-full" };

/**
 * Completes a login with what is saved. A saved secret never goes to a new address: otherwise anyone at the page could
 * read it, by pointing its connection at a server of their own.
 */
export function credentialsOf(login: Login, stored?: Credentials): Credentials {
  if (stored && stored.address.kind !== (login.kind ?? "postgres")) badRequest("A connection can't change its kind");
  return isPostgres(login) ? postgresCredentials(login, stored) : urlCredentials(login, stored);
}

function isPostgres(login: Login): login is PostgresLogin {
  return login.kind === undefined || login.kind === "postgres";
}

function postgresCredentials({ password, ...given }: PostgresLogin, stored?: Credentials): Credentials {
  const address = { ...given, kind: "postgres" as const };
  if (password !== undefined || !stored?.password) return { address, password: password ?? "" };
  const saved = stored.address;
  if (saved.kind !== "postgres" || (["host", "port", "tls"] as const).some((part) => address[part] !== saved[part])) {
    badRequest("Type the password again: a saved one is only sent to the host, port and TLS that it was saved for");
  }
  return { address, password: stored.password };
}

function urlCredentials(login: UrlLogin, stored?: Credentials): Credentials {
  const { kind } = login;
  const known = login.url === undefined ? stored && secretOf(stored) : { url: login.url };
  const { url, headers }: UrlSecret = known ?? badRequest("url: a connection needs a URL");
  const secret: UrlSecret = { url, headers: (kind === "webhook" && login.headers) || headers };
  if (kind === "webhook") return { address: { kind, label: new URL(url).origin }, password: JSON.stringify(secret) };
  const broker = parseBrokerUrl(url);
  if (broker.topic !== "") badRequest("url: leave the path out. Each run names its own topic or subject");
  return { address: { kind, label: brokerLabel(broker) }, password: JSON.stringify(secret) };
}

export function secretOf({ address, password }: Credentials): UrlSecret {
  if (address.kind !== "postgres") return JSON.parse(password) as UrlSecret;
  const { host, port, database, user, tls } = address;
  const login = (password ? [user, password] : [user]).map(encodeURIComponent).join(":");
  const server = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return { url: `postgres://${login}@${server}/${encodeURI(database)}?sslmode=${SSL_MODES[tls]}` };
}

export function withoutSecret({ id, name, address, password }: StoredConnection): Connection {
  if (address.kind === "postgres") return { id, name, ...address, hasPassword: password !== "" };
  const { url, headers = {} } = secretOf({ address, password });
  return { id, name, ...address, hasPassword: /[@?]/.test(url) || Object.keys(headers).length > 0 };
}
