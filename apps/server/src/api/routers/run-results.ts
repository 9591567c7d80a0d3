import { z } from "zod";
import { byId, idSchema, pageSchema, problemKindSchema, sourceSchema } from "../schemas.ts";
import { procedure } from "../trpc.ts";

const outputPage = pageSchema.extend({ id: idSchema, output: z.string() });

export const runResults = {
  /** In ascending order. A long run's history is thinned, so ids may have gaps. */
  batches: procedure.input(byId).query(({ ctx, input }) => ctx.results.batches(input.id)),
  /** At most a second old. */
  queries: procedure.input(byId).query(({ ctx, input }) => ctx.queries.state(input.id)),
  /** Adds the views and queries of a CQL text to a running job, but not to the job's source. */
  addQuery: procedure
    .input(byId.extend({ text: sourceSchema }))
    .mutation(({ ctx, input }) => ctx.queries.add(input.id, input.text)),
  /** Its output so far stays. */
  removeQuery: procedure
    .input(byId.extend({ name: z.string() }))
    .mutation(({ ctx, input }) => ctx.queries.remove(input.id, input.name)),
  /** What a relation holds now, or held at the end. Null if its query was removed or the run was cut short. */
  relation: procedure
    .input(outputPage)
    .query(({ ctx, input: { id, output, ...page } }) => ctx.results.relation(id, output, page)),
  output: procedure.input(outputPage).query(({ ctx, input }) => ctx.results.output(input.id, input.output, input)),
  problems: procedure
    .input(pageSchema.extend({ id: idSchema, kind: problemKindSchema.optional() }))
    .query(({ ctx, input }) => ctx.results.problems(input.id, input, input.kind)),
  /** The ids of the batches that `batches` can open, in ascending order. */
  retained: procedure.input(byId).query(({ ctx, input }) => ctx.results.retained(input.id)),
};
