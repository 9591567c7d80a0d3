import type { ExecutionSettings } from "@millrace/shared";
import type { ComparisonEvent } from "./comparison-types.ts";
import type { PostgresAddress, UrlAddress } from "./connection-schemas.ts";
import type { RunSummary } from "./run-types.ts";

export interface ServerInfo {
  version: string;
  cores: number;
  defaults: ExecutionSettings;
  maxUploadBytes: number;
  /** How many ended runs of each job are kept. */
  keepRuns: number;
}

/** The answer to `POST /uploads?name=NAME`, whose body is the file. A refusal is `{ error: string }`. */
export interface Upload {
  id: string;
  name: string;
  sizeBytes: number;
  createdAt: number;
}

/** A saved connection. Its secret is in no answer. */
export type Connection = { id: number; name: string; hasPassword: boolean } & (PostgresAddress | UrlAddress);

export type ConnectionTest = { ok: true; version: string; roundTripMs: number } | { ok: false; message: string };

export type LiveEvent =
  /** The first event of every connection. Whatever was fetched before it may be stale. */
  | { kind: "connected" }
  /** A job was created, saved, renamed or deleted, one of its runs was deleted, or its backups changed. */
  | { kind: "job"; jobId: number }
  /** A query was added to a run, or removed. */
  | { kind: "queries"; runId: number }
  | ComparisonEvent
  /** A connection was created, changed or deleted. */
  | { kind: "connections" }
  /** A run's latest state: at once if it is changed, and about twice a second for its figures. */
  | { kind: "run"; run: RunSummary };
