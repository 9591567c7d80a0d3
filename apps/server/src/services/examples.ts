import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Example } from "../api/types.ts";
import { EXAMPLES_DIR } from "../locations.ts";

export function readExamples(): Example[] {
  const names = existsSync(EXAMPLES_DIR) ? readdirSync(EXAMPLES_DIR).sort() : [];
  return names.flatMap((name) => {
    const path = join(EXAMPLES_DIR, name, "job.ts");
    if (!existsSync(path)) return [];
    const source = readFileSync(path, "utf8");
    return { name, summary: summaryOf(source), source };
  });
}

/** The first paragraph of the first doc comment, on one line. */
function summaryOf(source: string): string {
  const comment = /\/\*\*([^]*?)\*\//.exec(source)?.[1] ?? "";
  const [paragraph] = comment
    .replace(/^[ \t]*\* ?/gm, "")
    .trim()
    .split(/\n\s*\n/);
  return paragraph.replace(/\s+/g, " ");
}

export const NEW_JOB_SOURCE = `import { job, t } from "millrace";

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
