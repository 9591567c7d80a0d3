import type { Connection, ConnectionDraft } from "millrace/router";

export type UrlKind = Exclude<Connection["kind"], "postgres">;
export type Tls = Extract<Connection, { kind: "postgres" }>["tls"];

/** A connection while it is typed. An undefined password or an empty URL stands for the saved one. */
export interface ConnectionForm {
  kind: Connection["kind"];
  name: string;
  host: string;
  port: number | string;
  database: string;
  user: string;
  tls: Tls;
  password?: string;
  url: string;
  authorization: string;
}

export const DEFAULT_PORT = 5432;

export const TLS_LABELS: Record<Tls, string> = {
  off: "Off",
  encrypt: "On, any certificate",
  verify: "On, verified",
};

export function formOf(connection: Connection | null): ConnectionForm {
  const { kind = "postgres", name = "" } = connection ?? {};
  const {
    host = "",
    port = "",
    database = "",
    user = "",
    tls = "off",
  } = connection?.kind === "postgres" ? connection : {};
  return { kind, name, host, port, database, user, tls, url: "", authorization: "" };
}

export function toDraft({ kind, name, url, authorization, ...login }: ConnectionForm): ConnectionDraft {
  if (kind === "postgres") return { kind, name, ...login, port: login.port === "" ? DEFAULT_PORT : Number(login.port) };
  const located = { name, url: url.trim() || undefined };
  return kind === "webhook"
    ? { kind, ...located, headers: authorization ? { authorization } : undefined }
    : { kind, ...located };
}

/** The fields of a `postgres://` URL, or null for any other text. */
export function parseUrl(text: string): Omit<ConnectionForm, "kind" | "name" | "url" | "authorization"> | null {
  if (!/^\s*postgres(ql)?:\/\//i.test(text)) return null;
  try {
    const { hostname, port, pathname, username, password, searchParams } = new URL(text.trim());
    const mode = searchParams.get("sslmode") ?? "disable";
    return {
      host: hostname.replace(/^\[|\]$/g, ""),
      port,
      database: decodeURIComponent(pathname.slice(1)),
      user: searchParams.get("user") ?? decodeURIComponent(username),
      password: searchParams.get("password") ?? (decodeURIComponent(password) || undefined),
      tls: mode === "disable" ? "off" : mode.startsWith("verify") ? "verify" : "encrypt",
    };
  } catch {
    return null;
  }
}
