import { UsageError } from "@millrace/engine";
import type { ExecutionSettings } from "@millrace/shared";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { isIPv6, type AddressInfo } from "node:net";
import { availableParallelism } from "node:os";
import { destination, pino } from "pino";
import type { Services } from "./api/services.ts";
import { JobChecker } from "./checking/job-checker.ts";
import { readTypeFiles } from "./checking/type-files.ts";
import { createApp } from "./http/app.ts";
import { createGuard, isWildcard } from "./http/guard.ts";
import { millraceVersion } from "./locations.ts";
import { Archives } from "./services/archives.ts";
import { Backups } from "./services/backups.ts";
import { withInfluxRoutes } from "./producers/influx/routes.ts";
import { JobAccess } from "./producers/job-access.ts";
import { withProducerRoutes } from "./producers/routes.ts";
import { Connections } from "./services/connections.ts";
import { Deploys } from "./services/deploys.ts";
import { readExamples } from "./services/examples.ts";
import { Jobs } from "./services/jobs.ts";
import { Queries } from "./services/queries.ts";
import { Results } from "./services/results.ts";
import { Runs } from "./services/runs.ts";
import { Sinks } from "./services/sinks.ts";
import { Sql } from "./services/sql.ts";
import { Uploads } from "./services/uploads.ts";
import { Workspace } from "./services/workspace.ts";
import { causeOf, codeOf } from "./system-error.ts";

export interface ServerOptions {
  host: string;
  /** The first of these that is free is used; 0 stands for any. */
  ports: number[];
  dataDir: string;
  token: string;
  maxUploadBytes: number;
}

export interface RunningServer {
  /** With the token, for a browser. */
  url: string;
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, token, maxUploadBytes } = options;
  const log = pino(destination({ fd: 2, sync: true }));
  const cores = availableParallelism();
  const defaults: ExecutionSettings = { strategy: "adaptive", threads: cores, batchSize: 10_240 };
  const workspace = new Workspace(options.dataDir, maxUploadBytes);
  const checker = new JobChecker();
  const runs = new Runs(workspace, checker, defaults, log);
  const sql = new Sql(workspace, runs);

  const services: Services = {
    info: { version: millraceVersion(), cores, defaults, maxUploadBytes },
    jobs: new Jobs(workspace, runs),
    runs,
    results: new Results(workspace, runs),
    queries: new Queries(workspace, runs),
    connections: new Connections(workspace, runs),
    deploys: new Deploys(workspace, runs, checker),
    backups: new Backups(workspace, runs),
    sinks: new Sinks(workspace, runs),
    sql,
    uploads: new Uploads(workspace, runs),
    tokens: workspace.tokens,
    archives: new Archives(workspace, runs),
    examples: readExamples,
    typeFiles: readTypeFiles,
    check: (program, params, signal) => checker.check(program, params, signal),
    live: (signal) => workspace.feed.subscribe(signal),
  };

  const app = createApp(createGuard(token, host), services, workspace, log);
  const access = new JobAccess(workspace, (jobId) => runs.liveRun(jobId));
  const routes = withProducerRoutes(access, withInfluxRoutes(access, app, log), log);
  // Node's defaults would cut off an upload after five minutes, and close a connection that a proxy still counts on.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 65_000 }, routes);
  const port = await listen(server, options).catch((error: unknown) => {
    workspace.close();
    throw error;
  });
  runs.resumeAll();
  const name = isWildcard(host) ? "localhost" : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `http://${name}:${port}/?token=${encodeURIComponent(token)}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all([runs.close(), checker.close(), sql.close()]);
      workspace.close();
    },
  };
}

async function listen(server: Server, { host, ports }: Pick<ServerOptions, "host" | "ports">): Promise<number> {
  const [port, ...others] = ports;
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE" && others.length > 0) return listen(server, { host, ports: others });
    throw new UsageError(`Can't listen on ${host}, port ${port}: ${causeOf(error)}`);
  }
}
