import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { partitionOf, readInstances } from "@millrace/engine";
import { afterAll, expect, test } from "vitest";
import { partitionedKafka, partitionedNats } from "../../../packages/engine/test/partitions/brokers.ts";
import { eventually, launch, newDir } from "./harness.ts";

const [nats, kafka] = await Promise.all([partitionedNats(2), partitionedKafka()]);
afterAll(() => Promise.all([nats.remove(), kafka.remove()]));

function jobIn(dir, settings = "{ partitions: 2 },") {
  const source = `import { job, t } from "millrace";
    export default job("echo", ${settings} (j) => {
      const options = { time: "at", ${settings && 'partitionBy: "account"'} };
      j.stream("in", { at: t.int, account: t.int }, options).output("out");
    });`;
  writeFileSync(join(dir, "job.ts"), source);
  return dir;
}

const start = (dir, flags) => launch(`instance job.ts --no-check --data-dir shared ${flags}`.split(" "), dir);
const fromNats = `--input in=${nats.input}`;

test.for([
  ["an archive", `${fromNats} --archive in=history`, "--archive has no meaning for an instance: an archive has one"],
  ["a file as a stream", "--input in=job.ts", "An instance reads each stream from a broker"],
  ["one subject for all", `--input in=nats://${nats.server.address}/in.all`, "Put {partition} where its number is"],
  ["one file for all", `${fromNats} --sink out=out.jsonl`, "a file has one writer"],
  ["a subject without a stream", fromNats.replace("/in.", "/none."), "no stream stores the subject none.0"],
  ["a topic of another size", `--input in=${kafka.input}`, "The topic in has 4 partitions, and the job has 2"],
])("an instance refuses %s", async ([, flags, message]) => {
  expect(await start(jobIn(newDir()), flags).ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("an instance refuses a job without partitions", async () => {
  const { status, stderr } = await start(jobIn(newDir(), ""), fromNats).ended;
  expect([status, stderr]).toEqual([2, expect.stringContaining('"echo" isn\'t partitioned')]);
});

test("an instance reads what a sink has routed, outlasts its broker, and keeps strangers out", async () => {
  const dir = jobIn(newDir());
  const events = Array.from({ length: 20 }, (_, at) => ({ at, account: at }));
  writeFileSync(join(dir, "events.jsonl"), events.map((event) => JSON.stringify(event)).join("\n"));
  const publisher = ["--input", "in=events.jsonl", "--sink", `out=${nats.input}#key=account&partitions=2`];
  expect(await launch(["run", "job.ts", "--no-check", ...publisher], dir).ended).toMatchObject({ status: 0 });

  const instance = start(dir, `${fromNats} --name only --lease 2s --problems problems.jsonl`);
  const lines = () => instance.printed.stdout.split("\n").filter(Boolean);
  await eventually(() => expect(lines(), instance.printed.stderr).toHaveLength(20));

  const [elsewhere, larger] = await Promise.all(
    [jobIn(newDir()), jobIn(newDir(), "{ partitions: 3 },")].map((other) => start(other, fromNats).ended),
  );
  expect(elsewhere).toMatchObject({ status: 2, stderr: expect.stringContaining("its state is in another folder") });
  expect(larger).toMatchObject({ status: 2, stderr: expect.stringContaining("number of partitions is 2") });

  await nats.server.stop();
  await eventually(async () => expect((await readInstances(join(dir, "shared"))).instances[0].trouble).not.toBeNull());
  await nats.server.start();
  const stray = events.find(({ account }) => partitionOf(account, 2) !== partitionOf(0, 2));
  const messages = [stray.account, 0].map((account) => ({ key: "0", value: JSON.stringify({ at: 50, account }) }));
  await eventually(() => nats.messages("out"));
  await nats.publish(messages);
  await eventually(async () => {
    const { instances, partitions } = await readInstances(join(dir, "shared"));
    expect(instances).toMatchObject([{ name: "only", state: "running", trouble: null, isSilent: false }]);
    expect(partitions[partitionOf(0, 2)]).toMatchObject({ owner: instances[0].id, lag: 0, totals: { rejected: 1 } });
    expect(lines()).toHaveLength(21);
  });

  instance.child.kill("SIGINT");
  expect(await instance.ended).toMatchObject({ status: 130, stderr: expect.not.stringContaining("lost to") });
  const problem = JSON.parse(readFileSync(join(dir, "problems.jsonl"), "utf8"));
  expect(problem).toMatchObject({ kind: "rejected", field: "account", partition: partitionOf(0, 2) });
  expect((await readInstances(join(dir, "shared"))).instances).toEqual([]);
});
