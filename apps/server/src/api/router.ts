import { archives } from "./routers/archives.ts";
import { backups } from "./routers/backups.ts";
import { connections } from "./routers/connections.ts";
import { jobs } from "./routers/jobs.ts";
import { runResults } from "./routers/run-results.ts";
import { runControls } from "./routers/runs.ts";
import { sinks } from "./routers/sinks.ts";
import { sql } from "./routers/sql.ts";
import { tokens } from "./routers/tokens.ts";
import { uploads } from "./routers/uploads.ts";
import { procedure, router } from "./trpc.ts";

export type { Archive } from "./archive-types.ts";
export type { InputBinding, ReadOptions, SinkBinding } from "./binding-schemas.ts";
export type { ConnectionDraft } from "./connection-schemas.ts";
export type { Language } from "./schemas.ts";
export type { RunSetup } from "./setup-schemas.ts";
export type { SqlRequest } from "./sql-schemas.ts";
export type { ProducerToken } from "./token-schemas.ts";
export type * from "./types.ts";

export const appRouter = router({
  info: procedure.query(({ ctx }) => ctx.info),
  jobs,
  runs: router({ ...runControls, ...runResults }),
  sinks,
  sql,
  backups,
  connections,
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
