import type { IncomingMessage } from "node:http";

/** The token, in any of the places where agents put a token or a password. A user's name means nothing here. */
export function secretOf({ headers }: IncomingMessage, query: URLSearchParams): string | undefined {
  const [, scheme, value] = /^(token|bearer|basic) +(.+)$/i.exec(headers.authorization ?? "") ?? [];
  const given = scheme?.toLowerCase() === "basic" ? Buffer.from(value, "base64").toString() : value;
  // InfluxDB 1.8 takes "Token USER:PASSWORD". No token has a colon.
  return query.get("p") || given?.slice(given.lastIndexOf(":") + 1);
}
