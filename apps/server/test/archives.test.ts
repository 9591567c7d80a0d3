import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeArchive } from "@millrace/engine";
import { expect, test } from "vitest";
import { archiveSpecsOf } from "../src/commands/run/archives.ts";
import { eventually, launch, newDir, serve } from "./harness.ts";

const JOB = `import { job, t } from "millrace";
export default job("keep", (j) => {
  j.stream("in", { time: t.timestamp, n: t.int }, { time: "time" }).output("out");
});`;
const CSV = "time,n\n2020-01-01T00:00:00Z,1\n2020-01-01T00:10:00Z,2\n2020-01-05T00:00:00Z,3\n";

test("--archive keeps a stream as its options say", async () => {
  const dir = newDir();
  writeFileSync(join(dir, "job.ts"), JOB);
  writeFileSync(join(dir, "in.csv"), CSV);
  const args = "run job.ts --no-check --input in=in.csv --archive in=history#retention=2d&downsample=1h".split(" ");
  expect(await launch(args, dir).ended).toMatchObject({ status: 0 });
  expect(await describeArchive(join(dir, "history"))).toMatchObject({ rowCount: 1, aggregateRowCount: 1 });
});

test.each([
  ["history", "takes a stream's name"],
  ["in=history#retention=30", "needs a unit"],
  ["in=history?retention=1d", "options follow a #"],
  ["in=history#keep=1d", "the options of an archive are"],
  ["in=history#by=n", "by needs downsample"],
])("--archive %s is refused", (text, message) => {
  expect(() => archiveSpecsOf({ archive: [text] })).toThrow(message);
});

test("a server's archive is listed, outlives its run, and can be deleted once that has ended", async () => {
  const { api, start } = await serve();
  const path = join(newDir(), "in.csv");
  writeFileSync(path, CSV);
  const setup = { inputs: { in: { kind: "follow", path } }, archives: [{ name: "history", stream: "in" }] };
  const run = await start(JOB, setup);
  const contents = { rowCount: 3, range: { minTs: Date.UTC(2020, 0, 1), maxTs: Date.UTC(2020, 0, 5) } };
  await eventually(async () => expect(await api.archives.list.query()).toMatchObject([{ isInUse: true, contents }]));
  await expect(api.archives.delete.mutate({ name: "history" })).rejects.toThrow("Stop that run first");
  await api.runs.delete.mutate({ id: run.id });
  expect(await api.archives.list.query()).toMatchObject([{ name: "history", isInUse: false, contents }]);
  await expect(api.archives.delete.mutate({ name: "../runs" })).rejects.toThrow("small letter");
  await api.archives.delete.mutate({ name: "history" });
  expect(await api.archives.list.query()).toEqual([]);
});
