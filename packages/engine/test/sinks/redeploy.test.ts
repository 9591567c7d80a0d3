import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, liveInput } from "../support/run-job.ts";
import { down, events, EVENTS, linesOf, memorySink, numbers, runFor, start, until } from "./support.ts";

test("a renamed output keeps its sink, its numbers and the rows that wait, even after a crash", async () => {
  const [dataDir, sink] = [scratchFolder(), memorySink()];
  await runFor(events(0, 2), [sink.spec], { dataDir });
  sink.fault = down;
  const { input, send } = liveInput();
  const run = start(input, [sink.spec], { dataDir });
  send(...events(2, 4));
  await until(() => run.sinks.status()[0]?.lag === 2);
  run.abort(new Error("crash"));
  await run.finished.catch(() => {});

  sink.fault = null;
  const job = await compile(jobOf(`${EVENTS} events.output("new", { renamedFrom: "out" });`));
  const renamed = await runFor(events(4, 6), [{ ...sink.spec, output: "new" }], { dataDir, job });
  expect(sink.got).toEqual(numbers(0, 6));
  expect(sink.ids).toEqual(numbers(0, 6).map((row) => sink.ids[0].replace(/0$/, row)));
  expect(renamed.sinks.status()).toMatchObject([{ name: "new", output: "new", position: 6 }]);
});

test("a CSV file isn't given rows of other columns", async () => {
  const [dataDir, path] = [scratchFolder(), join(scratchFolder(), "out.csv")];
  await runFor(events(0, 1), [{ kind: "file", path }], { dataDir });
  const job = await compile(jobOf(`${EVENTS} events.map({ n: t.int }, ({ n }) => ({ n })).output("out");`));
  const run = await runFor(events(1, 2), [{ kind: "file", path }], { dataDir, job });
  expect(run.sinks.status()[0].lastError.message).toContain("the file's first line isn't ts,n. Name another file");
  await runFor([], [{ kind: "file", path: `${path}.csv` }], { dataDir, job });
  expect([linesOf(path), linesOf(`${path}.csv`)]).toEqual([
    ["ts,n,note", "0,0,"],
    ["ts,n", "1,1"],
  ]);
});

test("a deploy whose new sink can't be used leaves the old version and its sinks as they were", async () => {
  const [dataDir, sink] = [scratchFolder(), memorySink()];
  await runFor(events(0, 2), [sink.spec], { dataDir });
  const job = await compile(jobOf(`${EVENTS} events.output("out"); events.output("more");`));
  const nowhere = { kind: "file", output: "more", path: join(scratchFolder(), "missing", "out") };
  const failed = start(liveInput().input, [sink.spec, nowhere], { dataDir, job });
  await expect(failed.finished).rejects.toThrow(/The sink "more" .* can't be used/);
  const diffs = [];
  await runFor(events(2, 4), [sink.spec], { dataDir, redeploy: { onDiff: (diff) => diffs.push(diff) } });
  expect([sink.got, diffs]).toEqual([numbers(0, 4), []]);
});
