import type { ExecutionSettings } from "@millrace/shared";
import { isIPv6 } from "node:net";
import { availableParallelism } from "node:os";
import type { Services } from "./api/services.ts";
import { JobChecker } from "./checking/job-checker.ts";
import { readTypeFiles } from "./checking/type-files.ts";
import { createApp } from "./http/app.ts";
import { underBasePath } from "./http/base-path.ts";
import { isWildcard } from "./http/guard.ts";
import { Listener } from "./http/listener.ts";
import { millraceVersion } from "./locations.ts";
import { DiskBudget } from "./operations/disk-budget.ts";
import { Housekeeper } from "./operations/housekeeper.ts";
import { createLog } from "./operations/log.ts";
import { shutDown } from "./operations/shutdown.ts";
import { Previews } from "./previews/previews.ts";
import { withInfluxRoutes } from "./producers/influx/routes.ts";
import { JobAccess } from "./producers/job-access.ts";
import { withProducerRoutes } from "./producers/routes.ts";
import { DEFAULT_SETTINGS, type ServerSettings } from "./server-settings.ts";
import { Archives } from "./services/archives.ts";
import { Backups } from "./services/backups.ts";
import { Batches } from "./services/batches.ts";
import { Comparisons } from "./services/comparisons/comparisons.ts";
import { Connections } from "./services/connections/connections.ts";
import { Data } from "./services/data.ts";
import { readExamples } from "./services/examples.ts";
import { FlinkRuns } from "./services/flink-runs.ts";
import { History } from "./services/history.ts";
import { Instances } from "./services/instances/instances.ts";
import { Jobs } from "./services/jobs.ts";
import { Queries } from "./services/queries.ts";
import { Results } from "./services/results.ts";
import { RetainedBatches } from "./services/retained-batches.ts";
import { Deploys } from "./services/runs/deploys.ts";
import { Runs } from "./services/runs/runs.ts";
import { Sinks } from "./services/sinks.ts";
import { Sql } from "./services/sql.ts";
import { TestCases } from "./services/test-cases.ts";
import { Uploads } from "./services/uploads.ts";
import { Versions } from "./services/versions.ts";
import { Workspace } from "./services/workspace.ts";

export type ServerOptions = Partial<ServerSettings> & Pick<ServerSettings, "token">;

export interface RunningServer {
  /** With the token, for a browser. */
  url: string;
  /** Not in time if something had to be killed at the limit. */
  close(): Promise<{ isInTime: boolean }>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const settings: ServerSettings = { ...DEFAULT_SETTINGS, ...options };
  const { host, token, publicUrl, maxUploadBytes, maxOutputBytes, maxCrashes, keepRuns } = settings;
  const log = createLog(settings.logLevel);
  const cores = availableParallelism();
  const defaults: ExecutionSettings = { strategy: "adaptive", threads: cores, batchSize: 10_240 };
  const workspace = new Workspace(settings.dataDir, maxUploadBytes);
  const disk = new DiskBudget(workspace, settings.maxDiskBytes);
  const checker = new JobChecker();
  const runs = new Runs(workspace, checker, { defaults, maxOutputBytes, maxCrashes }, log);
  const retainedBatches = new RetainedBatches(workspace, runs);
  const previews = new Previews(workspace.uploads);
  const comparisons = new Comparisons(workspace, runs, checker, log);
  const batches = new Batches(retainedBatches);
  const flink = new FlinkRuns(workspace);
  const instances = new Instances(workspace);
  const sql = new Sql(workspace, runs);

  const services: Services = {
    info: { version: millraceVersion(), cores, defaults, maxUploadBytes, keepRuns },
    disk,
    jobs: new Jobs(workspace, runs, comparisons, flink),
    versions: new Versions(workspace),
    runs,
    batches,
    results: new Results(workspace, runs, retainedBatches),
    data: new Data(workspace, runs),
    history: new History(workspace, (id) => services.results.retained(id)),
    queries: new Queries(workspace, runs),
    flows: workspace.flows,
    comparisons,
    connections: new Connections(workspace, runs),
    deploys: new Deploys(workspace, runs, checker),
    backups: new Backups(workspace, runs),
    sinks: new Sinks(workspace, runs),
    sql,
    previews,
    uploads: new Uploads(workspace, runs),
    flink,
    instances,
    testCases: new TestCases(workspace, retainedBatches),
    tokens: workspace.tokens,
    archives: new Archives(workspace, runs),
    examples: readExamples,
    typeFiles: readTypeFiles,
    check: (program, params, signal) => checker.check(program, params, signal),
    live: (signal) => workspace.feed.subscribe(signal),
  };

  const closing = new AbortController();
  const app = createApp({ settings, services, workspace, disk, log, closing: closing.signal });
  const access = new JobAccess(workspace, (jobId) => runs.liveRun(jobId));
  const routes = withProducerRoutes(access, withInfluxRoutes(access, app, log), log);
  const listener = new Listener(underBasePath(publicUrl?.pathname ?? "/", routes));
  const port = await listener.listen(host, settings.ports).catch((error: unknown) => {
    workspace.close();
    throw error;
  });
  const { version } = services.info;
  log.info({ event: "server.started", version, host, port, dataDir: workspace.dir }, "The server has started");
  runs.resumeAll();
  instances.lookAtAll();
  await flink.resumeAll();
  const housekeeper = new Housekeeper(workspace, { runs, flink, comparisons }, disk, keepRuns, log);
  const name = isWildcard(host) ? "localhost" : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `${publicUrl?.href ?? `http://${name}:${port}/`}?token=${encodeURIComponent(token)}`,
    async close() {
      closing.abort();
      instances.close();
      const others = [housekeeper, batches, comparisons, checker, previews, sql, flink];
      const isInTime = await shutDown({ listener, runs, others }, settings.shutdownTimeoutMs, log);
      workspace.close();
      return { isInTime };
    },
  };
}
