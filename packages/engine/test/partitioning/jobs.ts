import { compile } from "../support/run-job.ts";

/** A job around the body of its `build`, whose first line is line 2. */
export const partitioned = (body, options = "partitions: 4") =>
  compile(
    `import { abort, job, partitionOf, t } from "millrace"; export default job("test", { ${options} }, (j) => {\n${body.trim()}\n});`,
  );

export const STREAM = `const s = j.stream("s", { at: t.int, k: t.int, to: t.int }, { time: "at", partitionBy: "k" });`;
export const TABLE = `const sums = j.table("sums", { key: { k: t.int }, columns: { n: t.int.default(0) }, partitionBy: "k" });`;
export const ADD = `transact("add", { access: (op) => ({ n: op.modify(sums, (e) => e.to, (row) => ++row.n) }) })`;
export const COUNTER = `${STREAM} ${TABLE} s.${ADD}.output("out");`;
