import { Router, type RequestHandler } from "express";
import type { Logger } from "pino";
import type { DiskBudget } from "../operations/disk-budget.ts";
import type { Metrics } from "../operations/metrics.ts";
import type { Workspace } from "../services/workspace.ts";
import { bearerOf, sameSecret } from "./guard.ts";

/** It tells nothing but whether the server is well, so it needs no token. A job's failure is not the server's. */
export function healthRoute(workspace: Workspace, log: Logger): Router {
  return Router().get("/healthz", (_request, response) => {
    response.set("Cache-Control", "no-store");
    try {
      workspace.runs.count(0);
      response.json({ status: "ok" });
    } catch (error) {
      log.error({ err: error }, "The catalog can't be read");
      response.status(503).json({ status: "failing" });
    }
  });
}

/** Open to the metrics token under any Host, since a scraper calls by address, and to whatever passes the guard. */
export function metricsRoute(
  workspace: Workspace,
  disk: DiskBudget,
  guard: RequestHandler,
  metricsToken: string | undefined,
): Router {
  const admit: RequestHandler = (request, response, next) =>
    metricsToken !== undefined && sameSecret(bearerOf(request) ?? "", metricsToken)
      ? next()
      : guard(request, response, next);
  // A server that nobody scrapes doesn't pay for loading the library, or for its watch on the event loop.
  let loading: Promise<Metrics> | undefined;
  return Router().get("/metrics", admit, async (_request, response) => {
    const metrics = await (loading ??= import("../operations/metrics.ts").then(
      ({ Metrics }) => new Metrics(workspace, disk),
    ));
    const text = await metrics.text();
    response.set({ "Cache-Control": "no-store", "Content-Type": metrics.contentType }).end(text);
  });
}
