import { z } from "zod";
import { byRun, idSchema, pageSchema, problemKindSchema } from "../schemas.ts";
import { procedure, router } from "../trpc.ts";

const search = z.string().max(1000).default("");

const subjectSchema = z.union([
  z.strictObject({ batch: idSchema, index: z.number().int().min(0) }),
  z.strictObject({ id: z.string(), ts: z.number(), batch: idSchema.nullish() }),
  z.strictObject({ table: z.string(), key: z.string() }),
]);

const tableSchema = byRun.extend({
  table: z.string(),
  search,
  cursor: z.array(z.string()).optional(),
  isBackward: z.boolean().default(false),
  limit: pageSchema.shape.limit,
});

export const data = router({
  /** Up to 100 of an output's last rows, oldest first, whose indexes are above `after`. The indexes tell what was skipped. */
  latestRows: procedure
    .input(byRun.extend({ output: z.string(), after: z.number().int().default(-1) }))
    .query(({ ctx, input }) => ctx.data.latestRows(input.runId, input.output, input.after)),
  latestProblems: procedure
    .input(byRun.extend({ kind: problemKindSchema.optional() }))
    .query(({ ctx, input }) => ctx.data.latestProblems(input.runId, input.kind)),
  /** Among the run's first 10,000 aborts, or its latest 100, those whose event, operation or reason has the text. */
  aborts: procedure
    .input(pageSchema.extend({ ...byRun.shape, search, isLatest: z.boolean().default(false) }))
    .query(({ ctx, input }) => ctx.data.aborts(input.runId, input)),
  table: procedure
    .input(tableSchema)
    .query(({ ctx, input: { runId, table, ...query }, signal }) => ctx.data.table(runId, table, query, signal)),
  why: procedure
    .input(byRun.extend({ about: subjectSchema }))
    .query(({ ctx, input, signal }) => ctx.data.why(input.runId, input.about, signal)),
});
