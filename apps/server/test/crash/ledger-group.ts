import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { partitionOf, readInstances } from "@millrace/engine";
import { expect, onTestFinished } from "vitest";
import { seededRandom } from "../../../../packages/engine/test/support/faulty-disk.ts";
import { eventually, launch, newDir } from "../harness.ts";
import { SEED } from "./jobs.ts";

const EXAMPLE = readFileSync(new URL("../../../../examples/branches/job.ts", import.meta.url), "utf8");

/** The partitioned ledger on a broker, which gets transfers without a pause until `endInput`. */
export function ledgerGroup(broker, partitions: number, lease = "3s") {
  const dir = newDir();
  writeFileSync(join(dir, "job.ts"), EXAMPLE.replace(/partitions: \d+/, `partitions: ${partitions}`));
  const linesOf = (file) => readFileSync(join(dir, file), "utf8").split("\n").filter(Boolean);
  const random = seededRandom(SEED);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const transfers: string[] = [];
  // Few accounts and large amounts, so that a lost, repeated or reordered transfer changes later outcomes.
  const nextMessage = () => {
    const [id, branch] = [transfers.length, upTo(40)];
    const toBranch = random() < 0.05 ? upTo(40) : branch;
    const at = Date.UTC(2020, 0, 1) + id;
    transfers.push(JSON.stringify({ at, id, branch, from: upTo(5), toBranch, to: upTo(5), cents: upTo(9000) }));
    return { key: `${branch}`, value: transfers[id] };
  };
  let isFeeding = true;
  const feeding = (async () => {
    for (; isFeeding; await setTimeout(40)) await broker.publish(Array.from({ length: 10 }, nextMessage));
  })();
  const endInput = () => ((isFeeding = false), feeding);
  const instances = [];
  onTestFinished(async () => {
    for (const { child } of instances) child.kill("SIGKILL");
    await endInput();
    await broker.remove();
  });

  function start(name, more = [], folder = "shared") {
    const flags = `--name ${name} --lease ${lease} --data-dir ${folder} --snapshot-every 2s --dump-state ${name}.state`;
    const results = `--output ${name}.output --stats ${name}.stats --sink results=${folder}-{partition}.jsonl`;
    const args = `instance job.ts --no-check --input transfers=${broker.input} ${flags} ${results}`.split(" ");
    const instance = { ...launch([...args, ...more], dir), name, folder };
    instances.push(instance);
    return instance;
  }

  /** What the instance says of the partitions that it runs, and that no later owner has. */
  async function partitionsOf({ child, printed, folder }) {
    expect(child.exitCode, printed.stderr).toBeNull();
    const status = await readInstances(join(dir, folder));
    const { id } = status.instances.find(({ pid }) => pid === child.pid);
    return status.partitions.filter((each) => each?.owner === id && each.state === "running");
  }

  return {
    dir,
    transfers,
    start,
    linesOf,
    endInput,
    /** Waits until the instance runs this many partitions, each of which has new events. */
    works: (instance, count) =>
      eventually(async () => {
        const busy = (await partitionsOf(instance)).filter(({ rates }) => rates.committedPerSecond > 0);
        expect(busy, instance.printed.stderr).toHaveLength(count);
        return busy;
      }),
    /** Waits until it has all partitions, and has gone on with those that had work left when their owner had this status. */
    takesOver: (instance, before) =>
      eventually(async () => {
        const owned = await partitionsOf(instance);
        expect(owned, instance.printed.stderr).toHaveLength(partitions);
        for (const { partition, epoch, totals } of before) {
          expect(owned[partition].epoch).toBeGreaterThan(epoch);
          expect(owned[partition].totals.committed).toBeGreaterThan(totals.committed);
        }
      }),
    /** Stops an instance once it has all partitions and has done all their work. */
    async finish(instance) {
      await eventually(async () => {
        const owned = await partitionsOf(instance);
        expect(owned, instance.printed.stderr).toHaveLength(partitions);
        for (const at of owned[0].sinks.keys())
          expect(owned.reduce((sum, { sinks }) => sum + sinks[at].position, 0)).toBe(transfers.length);
        expect(owned.map(({ lag }) => lag)).toEqual(owned.map(() => 0));
      });
      instance.child.kill("SIGTERM");
      expect((await instance.ended).status, instance.printed.stderr).toBe(143);
    },
    /** The finished instance's state, counts and sinks must be those of a plain run over a file. */
    async expectAsPlainRun({ name, folder }) {
      writeFileSync(join(dir, "all.jsonl"), transfers.join("\n"));
      const files = "--input transfers=all.jsonl --output plain.output --dump-state plain.state --stats plain.stats";
      expect(await launch(`run job.ts --no-check ${files}`.split(" "), dir).ended).toMatchObject({ status: 0 });
      expect(linesOf(`${name}.state`).sort()).toEqual(linesOf("plain.state").sort());
      const [plain, own] = ["plain", name].map((each) => JSON.parse(linesOf(`${each}.stats`).join("")));
      for (const count of ["events", "committed", "aborted", "outputRows"])
        expect(own.partitions.reduce((sum, { totals }) => sum + totals[count], 0)).toBe(plain[count]);
      const output = linesOf("plain.output");
      for (const reason of ["insufficient funds", "crosses partitions"]) expect(output.join()).toContain(reason);
      for (let partition = 0; partition < partitions; partition++)
        expect(linesOf(`${folder}-${partition}.jsonl`)).toEqual(
          output.filter((line) => partitionOf(JSON.parse(line).row.branch, partitions) === partition),
        );
      return output;
    },
  };
}
