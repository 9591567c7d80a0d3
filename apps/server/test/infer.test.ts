import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch, newDir } from "./harness.ts";

const dir = newDir();
const millrace = (words, env = {}) => launch(words.split(" "), dir, env).ended;

test("millrace infer prints a job, with the command that runs it on the file", async () => {
  writeFileSync(
    join(dir, "points.lp"),
    "cpu,host=a load=0.5 1700000000\ncpu,host=b load=1 1700000000\nmem free=1i 1\n",
  );
  const inferred = await millrace("infer points.lp --language cql");
  expect(inferred.stderr).toMatch(/line protocol, 2 records\n +time +timestamp +1700000000 +the time column/);
  writeFileSync(join(dir, "job.cql"), inferred.stdout);

  const command = /^-- millrace (.*)/.exec(inferred.stdout)[1].replace("FILE", "points.lp");
  const { status, stdout } = await millrace(command);
  expect([status, stdout.match(/"time":"2023-11-14T22:13:20.000Z"/g).length]).toEqual([0, 2]);
});

test("the environment sets the limits on nesting and on a job's source", async () => {
  writeFileSync(join(dir, "deep.cql"), `Create Stream s (a INT); Select ${"(".repeat(9)}a${")".repeat(9)} From s;`);
  writeFileSync(join(dir, "large.cql"), `--${"x".repeat(2 ** 20)}`);
  const refusals = await Promise.all([
    millrace("check deep.cql", { MILLRACE_MAX_NESTING: "8" }),
    millrace("check large.cql", { MILLRACE_MAX_SOURCE_MIB: "1" }),
    millrace("check deep.cql", { MILLRACE_MAX_NESTING: "deep" }),
  ]);
  expect(refusals).toMatchObject([
    { status: 2, stderr: expect.stringContaining("8 levels (MILLRACE_MAX_NESTING)") },
    { status: 2, stderr: expect.stringContaining("1 MiB (MILLRACE_MAX_SOURCE_MIB)") },
    { status: 2, stderr: expect.stringContaining("MILLRACE_MAX_NESTING must be a whole number from 1 to 500") },
  ]);
});
