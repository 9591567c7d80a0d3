import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch, newDir } from "./harness.ts";

const SCRIPT = `CREATE STREAM Bid (price INT, note TEXT, unused TEXT) TIMESTAMP BY ts;
CREATE QUERY share AS Select 10 / price As part From Bid Where note <> 'void';
CREATE QUERY latest AS Select price From Bid [Rows 1];
CREATE QUERY distinct_prices AS Select Distinct price From Bid Where price < 0;`;

function folder(files) {
  const dir = newDir();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  return { dir, millrace: (words) => launch(words.split(" "), dir).ended };
}

test.concurrent("run writes a script's outputs, its failed rows and its operators' figures", async () => {
  const { dir, millrace } = folder({
    "job.cql": `\uFEFF${SCRIPT}`,
    "in.csv": "ts,price,note,unused\n1,5,a,x\n2,0,b,y\n",
  });
  const flags = "--scheduler chain-flush --quantum 0.5 --latency-bound 1s --queue-rows 9 --stats stats";
  const { status, stdout, stderr } = await millrace(`run job.cql --input BID=in.csv ${flags}`);
  expect(stdout.trim().split("\n")).toEqual([
    '{"stream":"share","ts":1,"row":{"part":2}}',
    '{"stream":"latest","ts":1,"row":{"price":5},"diff":1}',
    '{"stream":"latest","ts":2,"row":{"price":5},"diff":-1}',
    '{"stream":"latest","ts":2,"row":{"price":0},"diff":1}',
  ]);
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^job\.cql:2:30: error in "share": .*zero/i)]);
  expect(stderr).not.toContain('"unused":""');
  const stats = JSON.parse(readFileSync(join(dir, "stats"), "utf8"));
  expect(stats).toMatchObject({
    errors: 1,
    scheduler: "chain-flush",
    quantumMs: 0.5,
    latencyBoundMs: 1000,
    queueRows: 9,
  });
  expect(stats.operators).toContainEqual(expect.objectContaining({ queries: ["latest"], synopsisRows: 1, rowsOut: 3 }));
});

test.concurrent("check gives a fault's place and a suggestion", async () => {
  const { millrace } = folder({ "job.cql": SCRIPT.replace("Select price", "Select prise") });
  expect(await millrace("check job.cql")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^job\.cql:3:31: .*price/),
  });
});

test.concurrent("explain prints the plan, and warns of state that grows without bound", async () => {
  const { status, stdout } = await folder({ "job.cql": SCRIPT }).millrace("explain job.cql");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/latest[^]*Rows 1[^]*job\.cql:4:\d+: warning: /i)]);
});

test.concurrent("explain shows how a TypeScript job's operators and queries are joined", async () => {
  const source = `import { job, t } from "millrace";
    export default job("test", (j) => {
      j.stream("bids", { price: t.int })
        .query("most", { top: t.int }, "Select Istream(Max(price) As top) From input [Rows 7]")
        .filter(({ top }) => top > 1)
        .output("results");
    });`;
  const { stdout } = await folder({ "job.ts": source }).millrace("explain job.ts");
  expect(stdout).toMatch(
    /^#1 source bids\n#2 query most from #1\n#3 filter from #2\n#4 output results from #3\n[^]*Rows 7/i,
  );
});
