import { messageOf, testBroker, testConnection } from "@millrace/engine";
import { once } from "node:events";
import { connect, isIP } from "node:net";
import { connect as connectTls } from "node:tls";
import type { ConnectionTest } from "../../api/types.ts";
import { causeOf } from "../../system-error.ts";
import { secretOf, type Credentials } from "./connection-secrets.ts";

const LIMIT_MS = 5000;

export async function testCredentials(credentials: Credentials): Promise<ConnectionTest> {
  const { kind } = credentials.address;
  const { url } = secretOf(credentials);
  if (kind === "postgres") return testConnection(url);
  const startedAtMs = performance.now();
  try {
    const version = await (kind === "webhook" ? reach(new URL(url)) : testBroker(url));
    return { ok: true, version, roundTripMs: performance.now() - startedAtMs };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  }
}

/** Connects and sends nothing, since any request might be taken for a delivery. */
async function reach({ protocol, hostname, port, origin }: URL): Promise<string> {
  const host = hostname.replace(/^\[|\]$/g, "");
  const isTls = protocol === "https:";
  const socket = isTls
    ? connectTls({ host, port: Number(port || 443), servername: isIP(host) ? undefined : host })
    : connect({ host, port: Number(port || 80) });
  const signal = AbortSignal.timeout(LIMIT_MS);
  try {
    await once(socket, isTls ? "secureConnect" : "connect", { signal });
    return `${origin}, without sending a request`;
  } catch (error) {
    const cause = signal.aborted ? `no answer in ${LIMIT_MS / 1000} s` : causeOf(error);
    throw new Error(`Can't connect to ${origin}: ${cause}`, { cause: error });
  } finally {
    socket.destroy();
  }
}
