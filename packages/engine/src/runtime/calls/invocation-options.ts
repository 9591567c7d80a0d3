import { databaseUrlProblem, DEFAULT_INVOCATION_SETTINGS, MAX_ROUND_TRIP_MS, sqlitePathOf } from "@millrace/shared";
import type { ExecutionSettings } from "@millrace/shared";
import { UsageError } from "../../errors.ts";
import type { DatabaseOptions } from "../../invocation/database-session.ts";
import type { JobPlan } from "../../plan/plan.ts";
import { whyNotUnordered } from "../../plan/unordered.ts";
import type { RunOptions } from "../run-options.ts";

const DEFAULT_CONNECTIONS = 8;
const MAX_CONNECTIONS = 1000;
const HOUR_MS = 3_600_000;
const WEEK_MS = 7 * 24 * HOUR_MS;

/** The settings with the defaults of invoke operators, if the job has any. Refuses a scheme that the job can't take. */
export function withInvocationSettings(plan: JobPlan, settings: ExecutionSettings): ExecutionSettings {
  if (!plan.nodes.some(({ kind }) => kind === "invoke")) return settings;
  const refusal = settings.scheme === "atsi" && whyNotUnordered(plan);
  if (refusal) throw new UsageError(refusal);
  return { ...DEFAULT_INVOCATION_SETTINGS, ...settings };
}

export function databaseOptionsOf(options: RunOptions): DatabaseOptions {
  const {
    databaseUrl: url = null,
    roundTripMs = 0,
    roundTripJitterMs = 0,
    connections = DEFAULT_CONNECTIONS,
  } = options;
  const { keepCallIdsMs = options.runId === undefined ? HOUR_MS : WEEK_MS } = options;
  if (options.runId !== undefined && options.dataDir !== undefined) {
    throw new UsageError("A durable run has an id of its own: leave runId out");
  }
  const problem = url === null ? null : databaseUrlProblem(url);
  if (problem) throw new UsageError(problem);
  if (!(roundTripMs >= 0 && roundTripJitterMs >= 0 && roundTripMs + roundTripJitterMs <= MAX_ROUND_TRIP_MS)) {
    throw new UsageError(`The simulated round trip, with its jitter, must be from 0 to ${MAX_ROUND_TRIP_MS} ms`);
  }
  if (roundTripMs + roundTripJitterMs > 0 && url !== null && sqlitePathOf(url) === null) {
    throw new UsageError("A round trip is simulated only for SQLite: PostgreSQL has a real one");
  }
  if (!Number.isInteger(connections) || connections < 1 || connections > MAX_CONNECTIONS) {
    throw new UsageError(`The number of connections must be a whole number from 1 to ${MAX_CONNECTIONS}`);
  }
  if (!Number.isSafeInteger(keepCallIdsMs) || keepCallIdsMs < 1) {
    throw new UsageError("The time for which call ids are kept must be a whole number of milliseconds, at least 1");
  }
  // Timers count whole milliseconds, and would cut a fraction off.
  const simulatedRoundTrip = { leastMs: Math.ceil(roundTripMs), jitterMs: roundTripJitterMs };
  return { url, simulatedRoundTrip, connections, keepCallIdsMs };
}
