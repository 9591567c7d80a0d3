import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readInstances } from "@millrace/engine";
import { expect, onTestFinished, test } from "vitest";
import { useDatabases } from "../../../../packages/engine/test/invocation/support.ts";
import { partitionedKafka, partitionedNats } from "../../../../packages/engine/test/partitions/brokers.ts";
import { eventually, launch, newDir } from "../harness.ts";
import { ledgerGroup } from "./ledger-group.ts";

const SLOW = { timeout: 400_000 };
const { postgres } = useDatabases();

test("two instances on JetStream end as one does, though one is killed and restarted", SLOW, async () => {
  const nats = await partitionedNats(8);
  const group = ledgerGroup(nats, 8);
  const toNats = ["--sink", `results=nats://${nats.server.address}/out.results#name=published`];
  const [a, b] = [group.start("a", toNats), group.start("b", toNats)];
  await group.works(b, 4);
  const atKill = await group.works(a, 4);
  a.child.kill("SIGKILL");
  await group.takesOver(b, atKill);
  const { instances } = await readInstances(join(group.dir, "shared"));
  expect(instances).toMatchObject([{ name: "a", isSilent: true }, { name: "b" }]);

  const again = group.start("a", toNats);
  await group.works(again, 4);
  const atStop = await group.works(b, 4);
  b.child.kill("SIGTERM");
  expect((await b.ended).status, b.printed.stderr).toBe(143);
  await group.takesOver(again, atStop);
  await group.endInput();
  await group.finish(again);
  const output = await group.expectAsPlainRun(again);

  const published = (await nats.messages("out")).map(({ row }) => row.id).sort((x, y) => x - y);
  expect(published).toEqual(group.transfers.map((_, id) => id));
  const written = new Set([...group.linesOf("a.output"), ...group.linesOf("b.output")]);
  expect(output.filter((line) => !written.has(line))).toEqual([]);
  expect(readdirSync(join(group.dir, "shared/partition-0"))).toHaveLength(2);

  const alone = group.start("alone", ["--group", "alone"], "own");
  await group.finish(alone);
  expect(group.linesOf("alone.state").sort()).toEqual(group.linesOf("a.state").sort());
});

test("an owner on JetStream that is frozen past its lease blocks nothing, and wakes to no harm", SLOW, async () => {
  const group = ledgerGroup(await partitionedNats(4), 4);
  const toTable = ["--sink", `results=${postgres.url()}#name=table&table=results&timeout=5s`];
  const [a, b] = [group.start("a", toTable), group.start("b", toTable)];
  await group.works(b, 2);
  const atFreeze = await group.works(a, 2);
  a.child.kill("SIGSTOP");
  await group.takesOver(b, atFreeze);
  a.child.kill("SIGCONT");
  for (const { partition } of atFreeze)
    await eventually(() => expect(a.printed.stderr).toContain(`partition ${partition}: lost to another instance`));
  await group.works(a, 2);
  await group.endInput();
  a.child.kill("SIGTERM");
  await group.finish(b);
  await group.expectAsPlainRun(b);
  expect(await postgres.query("SELECT id::int FROM results ORDER BY 1")).toEqual(group.transfers.map((_, id) => [id]));
});

test("instances in a Kafka consumer group survive a freeze and a kill", SLOW, async () => {
  const group = ledgerGroup(await partitionedKafka(), 4, "4s");
  const a = group.start("a");
  await group.works(a, 4);
  const b = group.start("b");
  await group.works(b, 2);
  const atFreeze = await group.works(a, 2);
  a.child.kill("SIGSTOP");
  await group.takesOver(b, atFreeze);
  a.child.kill("SIGCONT");
  await group.works(a, 2);

  const stranger = await group.start("c", [], "elsewhere").ended;
  expect(stranger).toMatchObject({ status: 2, stderr: expect.stringContaining("its state is in another folder") });

  const atKill = await group.works(b, 2);
  b.child.kill("SIGKILL");
  await group.takesOver(a, atKill);
  await group.endInput();
  await group.finish(a);
  await group.expectAsPlainRun(a);
});

test("an event that hangs a partition is named with it, and can be set aside", SLOW, async () => {
  const [dir, nats] = [newDir(), await partitionedNats(1)];
  onTestFinished(nats.remove);
  const source = `import { job, t } from "millrace";
    export default job("sum", { partitions: 1 }, (j) => {
      const sums = j.table("sums", { key: { id: t.int }, columns: { sum: t.int.default(0) }, partitionBy: "id" });
      j.stream("events", { id: t.int, n: t.int }, { time: "n", partitionBy: "id" }).transact("add", {
        access: (op) => ({ sum: op.modify(sums, (e) => e.id, (row, { n }) => { while (n === 3); return (row.sum += n); }) }),
        output: { sum: t.int },
        postprocess: (_, outcome) => ({ sum: outcome.committed ? outcome.values.sum : -1 }),
      }).output("out");
    });`;
  writeFileSync(join(dir, "job.ts"), source);
  await nats.publish([1, 2, 3, 4].map((n) => ({ key: "0", value: JSON.stringify({ id: 0, n }) })));
  const command = `instance job.ts --no-check --input events=${nats.input} --data-dir shared --batch-deadline 2s`;
  const stopped = await launch(command.split(" "), dir).ended;
  expect(stopped).toMatchObject({ status: 1, stderr: expect.stringContaining("Partition 0: One event hangs") });
  expect((await readInstances(join(dir, "shared"))).instances).toMatchObject([{ state: "failed" }]);
  const resumed = launch(`${command} ${/--set-aside 0:[\w-]+/.exec(stopped.stderr)[0]}`.split(" "), dir);
  await eventually(() => expect(resumed.printed.stdout, resumed.printed.stderr).toContain('{"sum":7}'));
  resumed.child.kill("SIGTERM");
  expect((await resumed.ended).status).toBe(143);
});
