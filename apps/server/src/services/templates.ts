import type { Language } from "../api/schemas.ts";

const TYPESCRIPT = `import { job, t } from "millrace";

/** Counts the views of each page. */
export default job("views", (j) => {
  const counts = j.table("counts", { key: { page: t.int }, columns: { views: t.int.default(0) } });

  j.stream("views", { page: t.int })
    .generator("random", { events: 100_000 }, (draw) => ({ page: draw.int(1, 100) }))
    .transact("count", {
      access: (op) => ({ views: op.modify(counts, (event) => event.page, (row) => ++row.views) }),
      output: { page: t.int, views: t.int },
      postprocess: (event, outcome) => (outcome.committed ? { page: event.page, views: outcome.values.views } : null),
    })
    .output("results");
});
`;

const CQL = `-- Counts each page's views in the last minute.
CREATE STREAM Views (page INT) TIMESTAMP BY ts
  -- Without a file, the stream is fed with these rows. n counts from 0.
  GENERATE 100000 ROWS AS (1 + Floor(Random() * 100) As page, n * 10 As ts);

CREATE QUERY results AS
  Select page, Count(*) As views
  From Views [Range 1 Minute]
  Group By page;
`;

/** What a blank job starts as. */
export const TEMPLATES: Record<Language, string> = { typescript: TYPESCRIPT, cql: CQL };
