import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { launch, newDir } from "../harness.ts";

const jobWith = (trouble) => `import { job, t } from "millrace";
export default job("sum", (j) => {
  const sums = j.table("sums", { key: { id: t.int }, columns: { sum: t.int.default(0) } });
  j.stream("events", { n: t.int }, { time: "n" }).transact("add", {
    access: (op) => ({ sum: op.modify(sums, () => 0, (row, { n }) => { ${trouble}; return (row.sum += n); }) }),
    output: { sum: t.int },
    postprocess: (_, outcome) => ({ sum: outcome.committed ? outcome.values.sum : -1 }),
  }).output("out");
});`;

function folderWith(trouble, count = 5) {
  const dir = newDir();
  writeFileSync(join(dir, "job.ts"), jobWith(trouble));
  writeFileSync(join(dir, "in.csv"), `n\n${Array.from({ length: count }, (_, n) => n + 1).join("\n")}\n`);
  const start = (flags) => launch(`run job.ts --no-check --input events=in.csv ${flags}`.split(" "), dir);
  const sums = () =>
    readFileSync(join(dir, "out"), "utf8")
      .match(/(?<="sum":)\d+/g)
      .map(Number);
  return { start, sums };
}

test("an event that hangs the job is named, and the job goes on once it is set aside", async () => {
  const { start, sums } = folderWith("while (n === 3);");
  const flags = "--data-dir state --output out --batch-deadline 1s --strategy bfs/op/lazy --threads 2";
  const stopped = await start(flags).ended;
  expect(stopped.stderr).toContain("A batch ran past its deadline of 1 s (--batch-deadline). Starting again");
  expect(stopped).toMatchObject({ status: 1, stderr: expect.stringContaining('crashes "add" each time') });
  expect(stopped.stderr).toContain('{"n":3}');
  const resumed = await start(`${flags} ${/--set-aside [\w-]+/.exec(stopped.stderr)[0]}`).ended;
  expect(resumed).toMatchObject({ status: 3, stderr: expect.stringContaining("the event was set aside") });
  expect(sums()).toEqual([1, 3, 7, 12]);
});

test("a run that isn't durable ends at the deadline, but not while its reader keeps it waiting", async () => {
  const hung = folderWith("while (n === 3);").start("--batch-deadline 200ms --strategy serial").ended;
  const { child, ended } = folderWith("", 50_000).start("--batch-deadline 1s --strategy serial");
  child.stdout.pause();
  expect(await hung).toMatchObject({ status: 1, stderr: expect.stringContaining("With --data-dir") });
  await setTimeout(1500);
  child.stdout.resume();
  expect((await ended).status).toBe(0);
});
