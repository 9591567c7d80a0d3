import { archives } from "./routers/archives.ts";
import { backups } from "./routers/backups.ts";
import { batches } from "./routers/batches.ts";
import { comparisons } from "./routers/comparisons.ts";
import { connections } from "./routers/connections.ts";
import { data } from "./routers/data.ts";
import { flow } from "./routers/flow.ts";
import { history } from "./routers/history.ts";
import { flink } from "./routers/flink.ts";
import { instances } from "./routers/instances.ts";
import { jobs } from "./routers/jobs.ts";
import { previews } from "./routers/previews.ts";
import { runResults } from "./routers/run-results.ts";
import { runControls } from "./routers/runs.ts";
import { sinks } from "./routers/sinks.ts";
import { sql } from "./routers/sql.ts";
import { testCases } from "./routers/test-cases.ts";
import { tokens } from "./routers/tokens.ts";
import { uploads } from "./routers/uploads.ts";
import { versions } from "./routers/versions.ts";
import { procedure, router } from "./trpc.ts";

// In these types, times named `…At` are milliseconds since 1970.
export type { Archive } from "./archive-types.ts";
export type { BatchOverview } from "./batch-schemas.ts";
export type { InputBinding, ReadOptions, SinkBinding } from "./binding-schemas.ts";
export type * from "./comparison-types.ts";
export type { ConnectionDraft } from "./connection-schemas.ts";
export type { SampleBinding } from "./preview-types.ts";
export type * from "./data-types.ts";
export type { GrowthPoint, RunFlow, StateSize } from "./flow-types.ts";
export type * from "./history-types.ts";
export type { FlinkRun, FlinkSetup } from "./flink-schemas.ts";
export type { InstancesView } from "./instance-schemas.ts";
export type * from "./job-types.ts";
export type * from "./result-types.ts";
export type * from "./run-types.ts";
export type { Language } from "./schemas.ts";
export type { RunSetup } from "./setup-schemas.ts";
export type { SqlRequest } from "./sql-schemas.ts";
export type { SavedTestCase } from "./test-case-types.ts";
export type { ProducerToken } from "./token-schemas.ts";
export type * from "./types.ts";
export type { JobVersion, VersionReason, VersionSummary } from "./version-types.ts";

export const appRouter = router({
  info: procedure.query(({ ctx }) => ctx.info),
  jobs,
  versions,
  runs: router({ ...runControls, ...runResults, flow }),
  previews,
  data,
  batches,
  history,
  sinks,
  sql,
  backups,
  comparisons,
  connections,
  flink,
  instances,
  testCases,
  tokens,
  archives,
  examples: router({ list: procedure.query(({ ctx }) => ctx.examples()) }),
  uploads,
  /** The job API's declarations, for an editor. They include `node_modules/millrace/index.d.ts`. */
  typeFiles: procedure.query(({ ctx }) => ctx.typeFiles()),
  /** The one subscription that a tab needs: every job and every run. */
  live: procedure.subscription(async function* ({ ctx, signal }) {
    yield* ctx.live(signal);
  }),
});

export type AppRouter = typeof appRouter;
