import type { Connection, ConnectionDraft } from "millrace/router";

/** A connection while it is typed. An undefined password stands for the saved one. */
export type ConnectionForm = Omit<ConnectionDraft, "port"> & { port: number | string };

export const DEFAULT_PORT = 5432;

export const TLS_LABELS: Record<Connection["tls"], string> = {
  off: "Off",
  encrypt: "On, any certificate",
  verify: "On, verified",
};

export function formOf(connection: Connection | null): ConnectionForm {
  const { name = "", host = "", port = "", database = "", user = "", tls = "off" } = connection ?? {};
  return { name, host, port, database, user, tls };
}

export function toDraft(form: ConnectionForm): ConnectionDraft {
  return { ...form, port: form.port === "" ? DEFAULT_PORT : Number(form.port) };
}

/** The fields of a `postgres://` URL, or null for any other text. */
export function parseUrl(text: string): Omit<ConnectionForm, "name"> | null {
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

export function addressOf({ user, host, port, database }: Connection): string {
  return `${user}@${host.includes(":") ? `[${host}]` : host}:${port}/${database}`;
}
