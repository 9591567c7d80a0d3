import { readFileSync } from "node:fs";
import type { BrokerAddress } from "@millrace/shared";
import { messageOf } from "../../errors.ts";
import { SetupError } from "./reconnecting-source.ts";

export const CONNECT_TIMEOUT_MS = 5000;
const TLS_FAILURE = /certificate|\bSSL\b|\btlsv?\d* alert|PEM routines/i;

export interface TlsSettings {
  ca?: string;
  cert?: string;
  key?: string;
  servername?: string;
}

/** Files are read for each connection, so that a renewed certificate or password needs no restart. */
export function settingFile({ settings }: BrokerAddress, name: keyof BrokerAddress["settings"]): string | undefined {
  const path = settings[name];
  try {
    return path === undefined ? undefined : readFileSync(path, "utf8");
  } catch (error) {
    throw new SetupError(`${name} can't be read: ${messageOf(error)}`);
  }
}

export function passwordOf(address: BrokerAddress): string | undefined {
  return address.password ?? settingFile(address, "password-file")?.replace(/\r?\n$/, "");
}

export function tlsOf(address: BrokerAddress): TlsSettings | undefined {
  if (!address.usesTls) return undefined;
  const [ca, cert, key] = (["tls-ca", "tls-cert", "tls-key"] as const).map((name) => settingFile(address, name));
  const settings = { ca, cert, key, servername: address.settings["tls-name"] };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** A failure to connect in words, as a SetupError if TLS is at fault. */
export function connectionFailure(error: unknown): Error {
  if (error instanceof SetupError) return error;
  // A name with several addresses fails with an error for each, and no message of its own.
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error).trim();
  return TLS_FAILURE.test(message) ? new SetupError(`TLS failed: ${message}`) : new Error(message);
}
