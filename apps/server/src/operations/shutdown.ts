import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import type { Listener } from "../http/listener.ts";
import type { Runs } from "../services/runs/runs.ts";

/** The jobs need the rest of the time for their snapshots. */
const DRAIN_SHARE = 1 / 4;

interface Closable {
  close(): Promise<void>;
}

/**
 * Answers the requests that are under way, and then suspends the jobs. Whatever is left at the limit is killed, which a
 * durable run recovers from as from any crash. False if it came to that.
 */
export async function shutDown(
  { listener, runs, others }: { listener: Listener; runs: Runs; others: Closable[] },
  limitMs: number,
  log: Logger,
): Promise<boolean> {
  log.info({ event: "server.stopping", limitMs }, "The server is shutting down");
  const timer = new AbortController();
  const overdue = delay(limitMs, false, { signal: timer.signal }).catch(() => false);
  const requests = await listener.drain(limitMs * DRAIN_SHARE);
  if (requests > 0) log.warn({ event: "server.cut-off", requests }, "Some requests were not answered in time");

  const complain = (error: unknown): void => log.error({ err: error }, "A part of the server could not be closed");
  const closed = Promise.all([runs, ...others].map((part) => part.close().catch(complain)));
  const isInTime = await Promise.race([closed.then(() => true), overdue]);
  timer.abort();
  if (!isInTime) await runs.killAll();
  log[isInTime ? "info" : "warn"](
    { event: "server.stopped", isInTime },
    isInTime ? "The server has stopped" : "The server has stopped at --shutdown-timeout, with work still under way",
  );
  return isInTime;
}
