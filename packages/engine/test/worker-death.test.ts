import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { jobOf } from "./support/run-job.ts";

const source = `import { isMainThread } from "node:worker_threads";
${jobOf(`
  const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
  const hoard = [];
  j.stream("in", { id: t.int })
    .generator("ids", { events: 100_000 }, (draw) => ({ id: draw.index }))
    .transact("hoard", {
      access: (op) => ({ value: op.modify(cells, (e) => e.id, () => { while (!isMainThread) hoard.push({}); }) }),
    })
    .output("out");`)}`;

test("a worker that runs out of memory fails the run", () => {
  const program = `
    import { compileJob, startRun } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url).href)};
    const job = await compileJob({ source: process.argv[1], fileName: "job.ts" });
    const run = startRun(job, { settings: { strategy: "dfs/op/lazy", threads: 2 } });
    await run.finished.catch((error) => console.log(error.message));`;
  const flags = ["--max-old-space-size=64", "--input-type=module", "--eval", program, source];
  const { stdout, stderr } = spawnSync(process.execPath, flags, { encoding: "utf8", timeout: 60_000 });
  expect(stdout + stderr).toBe("A worker thread ran out of memory\n");
});
