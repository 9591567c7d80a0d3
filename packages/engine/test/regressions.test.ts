// Failures that the property test found, shrunk.
import { expect, test } from "vitest";
import { runJob } from "./support/run-job.ts";

test("a nullable int holds −0 as 0, in a table and in an output", async () => {
  const { state, rows } = await runJob(
    `const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.nullable } });
    j.stream("in", { n: t.int }).transact("negate", {
      access: (op) => ({ set: op.write(cells, () => 0, (e) => ({ value: -e.n })) }),
      output: { value: t.int.nullable },
      postprocess: (e) => ({ value: -e.n }),
    }).output("out");`,
    { in: [{ n: 0 }] },
  );
  expect([state.cells[0].row.value, rows()[0].value]).toEqual([0, 0]);
});
