import { createExpressMiddleware } from "@trpc/server/adapters/express";
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from "express";
import { existsSync } from "node:fs";
import { STATUS_CODES } from "node:http";
import { join } from "node:path";
import type { Logger } from "pino";
import { MAX_SOURCE_BYTES } from "@millrace/shared/limits";
import { appRouter } from "../api/router.ts";
import type { Services } from "../api/services.ts";
import { WEB_DIR } from "../locations.ts";
import type { Workspace } from "../services/workspace.ts";
import { downloadRoutes } from "./downloads.ts";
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

export function createApp(guard: RequestHandler, services: Services, workspace: Workspace, log: Logger): Express {
  const app = express().disable("x-powered-by");
  app.use((_request, response, next) => {
    response.set(HEADERS);
    next();
  });
  app.use(guard);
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
  app.use(uploadRoutes(workspace), downloadRoutes(workspace, services), sqlDownloadRoute(services.sql));
  // Assets have a hash in their names.
  app.use("/assets", express.static(join(WEB_DIR, "assets"), { immutable: true, maxAge: "1y", fallthrough: false }));
  app.use(express.static(WEB_DIR));
  app.get("/{*page}", sendPage);
  app.use(errorHandler(log));
  return app;
}

/** Every view has its own URL, and the one page finds out which it is. */
const sendPage: RequestHandler = (_request, response) => {
  if (existsSync(join(WEB_DIR, "index.html"))) response.sendFile("index.html", { root: WEB_DIR });
  else response.status(503).type("text").send("The web interface has not been built. Run: npm run build\n");
};

function errorHandler(log: Logger): ErrorRequestHandler {
  return (error: { status?: number }, request, response, next) => {
    if (response.headersSent) return next(error);
    const status = error.status ?? 500;
    if (status >= 500) log.error({ err: error, path: request.path }, "A request failed");
    response.status(status).json({ error: STATUS_CODES[status] });
  };
}
