import { createExpressMiddleware } from "@trpc/server/adapters/express";
import express, { type ErrorRequestHandler, type Express, type RequestHandler, type Response } from "express";
import { STATUS_CODES } from "node:http";
import { join } from "node:path";
import type { Logger } from "pino";
import { MAX_SOURCE_BYTES } from "@millrace/shared/limits";
import { appRouter } from "../api/router.ts";
import type { Services } from "../api/services.ts";
import { WEB_DIR } from "../locations.ts";
import type { DiskBudget } from "../operations/disk-budget.ts";
import type { ServerSettings } from "../server-settings.ts";
import type { Workspace } from "../services/workspace.ts";
import { assetRoutes } from "./assets.ts";
import { comparisonDownloadRoute } from "./comparison-download.ts";
import { downloadRoutes } from "./downloads.ts";
import { flinkDownloadRoute } from "./flink-download.ts";
import { createGuard } from "./guard.ts";
import { pageRoute } from "./page.ts";
import { healthRoute, metricsRoute } from "./probes.ts";
import { sqlDownloadRoute } from "./sql-download.ts";
import { uploadRoutes } from "./uploads.ts";

/** Room for the largest source even if JSON escapes every character. */
const MAX_REQUEST_BYTES = 14 * 2 ** 20 + 2 * MAX_SOURCE_BYTES;

const HEADERS = {
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

interface AppParts {
  settings: ServerSettings;
  services: Services;
  workspace: Workspace;
  disk: DiskBudget;
  log: Logger;
  /** Aborted when the server begins to shut down. */
  closing: AbortSignal;
}

export function createApp({ settings, services, workspace, disk, log, closing }: AppParts): Express {
  const app = express().disable("x-powered-by");
  const guard = createGuard(settings);
  if (log.isLevelEnabled("debug")) app.use(logRequests(log));
  app.use((_request, response, next) => {
    response.set(HEADERS);
    next();
  });
  app.use(healthRoute(workspace, log), metricsRoute(workspace, disk, guard, settings.metricsToken));
  app.use(guard);
  app.use("/trpc/live", cutWhen(closing));
  app.use(
    "/trpc",
    createExpressMiddleware({
      router: appRouter,
      createContext: () => services,
      maxBodySize: MAX_REQUEST_BYTES,
      onError({ error, path }) {
        const isFault = error.code === "INTERNAL_SERVER_ERROR" && error.cause?.name !== "AbortError";
        if (isFault) log.error({ err: error, path }, "A request failed");
      },
    }),
  );
  app.use(comparisonDownloadRoute(services.comparisons), flinkDownloadRoute(services.flink));
  app.use(uploadRoutes(workspace, disk), downloadRoutes(workspace, services), sqlDownloadRoute(services.sql));
  app.use("/assets", assetRoutes(join(WEB_DIR, "assets")));
  app.use(express.static(WEB_DIR, { index: false }));
  app.get("/{*page}", pageRoute(WEB_DIR, settings.publicUrl?.pathname ?? "/"));
  app.use(errorHandler(log));
  return app;
}

/** A query string may hold the token, or a user's data. */
function logRequests(log: Logger): RequestHandler {
  return ({ method, path }, response, next) => {
    const sinceMs = performance.now();
    response.on("close", () => {
      const [status, durationMs] = [response.statusCode, Math.round(performance.now() - sinceMs)];
      log.debug({ event: "request", method, path, status, durationMs }, "A request has ended");
    });
    next();
  };
}

/** A subscription never ends by itself. It is cut, since a tab would not come back to one that had ended well. */
function cutWhen(closing: AbortSignal): RequestHandler {
  const open = new Set<Response>();
  closing.addEventListener("abort", () => open.forEach((response) => response.destroy()));
  return (_request, response, next) => {
    open.add(response.on("close", () => open.delete(response)));
    next();
  };
}

function errorHandler(log: Logger): ErrorRequestHandler {
  return (error: { status?: number }, request, response, next) => {
    if (response.headersSent) return next(error);
    const status = error.status ?? 500;
    if (status >= 500) log.error({ err: error, path: request.path }, "A request failed");
    response.status(status).json({ error: STATUS_CODES[status] });
  };
}
