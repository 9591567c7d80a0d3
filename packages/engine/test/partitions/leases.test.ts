import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { LeaseMembership } from "../../src/partitions/leases.ts";
import { seededRandom } from "../support/faulty-disk.ts";

const LEASE_MS = 1000;
const STEP_MS = 200;

/** Instances on one store, whose requests take turns in a seeded order, and may fail before or after their effect. */
function simulation(seed, partitions) {
  const random = seededRandom(seed);
  const entries = new Map();
  const world = { nowMs: 0, revision: 0, failureRate: 0, members: [], fences: new Map(), takeovers: 0, violations: [] };

  function join() {
    const member = { id: `m${world.members.length}`, state: "up", waiting: [], running: new Set() };
    const later = () => new Promise((resolve) => member.waiting.push(resolve));
    const request =
      (effect) =>
      async (...args) => {
        await later();
        if (random() < world.failureRate) throw new Error("not sent");
        const answer = effect(...args);
        await later();
        if (random() < world.failureRate) throw new Error("not answered");
        return answer;
      };
    const store = {
      keys: request(() => [...entries.keys()]),
      get: request((key) => entries.get(key) ?? null),
      remove: request((key) => entries.delete(key)),
      put: request((key, lease, expected) => {
        const old = entries.get(key);
        if (expected !== undefined && expected !== (old?.revision ?? 0)) return null;
        if (old?.lease.owner && old.lease.owner !== member.id) {
          world.takeovers++;
          if (world.nowMs - old.atMs < LEASE_MS) world.violations.push(`${key} was taken before it had expired`);
        }
        if (lease.owner === null && member.running.has(Number(key.split(".")[1])))
          world.violations.push(`${key} was given back while it ran`);
        entries.set(key, { lease, revision: ++world.revision, atMs: world.nowMs });
        return world.revision;
      }),
    };
    const owner = {
      start({ partition, fence }) {
        if (member.running.has(partition)) world.violations.push(`${partition} was started twice`);
        if (world.fences.has(fence)) world.violations.push(`the fence ${fence} was given twice`);
        world.fences.set(fence, partition);
        member.running.add(partition);
      },
      async handOver(partition) {
        for (let turns = random() * 40; turns > 0; turns--) await later();
        member.running.delete(partition);
      },
      drop: (partition) => member.running.delete(partition),
    };
    // No two clocks agree.
    const skewMs = random() * 1e6;
    const self = { id: member.id, leaseMs: LEASE_MS, layout: { partitions } };
    world.members.push({ ...member, membership: new LeaseMembership(store, self, owner, () => world.nowMs + skewMs) });
  }

  async function pass(steps) {
    for (let turn = 0; turn < steps * 20; turn++, world.nowMs += STEP_MS / 20) {
      for (const member of world.members.filter(({ state }) => state === "up" || state === "retired")) {
        if (turn % 20 === 0)
          member.step ??= member.membership
            .step()
            .catch(() => {})
            .finally(() => (member.step = undefined));
        for (const resume of member.waiting.splice(0)) {
          if (random() < 0.8) resume();
          else member.waiting.push(resume);
        }
      }
      await setImmediate();
    }
  }
  return { world, random, join, pass };
}

function expectEvenSpread({ members }, partitions) {
  const shares = members.filter(({ state }) => state === "up").map(({ running }) => [...running]);
  expect(shares.flat().sort((a, b) => a - b)).toEqual(Array.from({ length: partitions }, (_, at) => at));
  const sizes = shares.map(({ length }) => length);
  expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  for (const { running, membership } of members.filter(({ state }) => state === "retired"))
    expect([running.size, membership.isIdle]).toEqual([0, true]);
}

test("no lease is taken early, and partitions settle evenly, through kills, freezes and lost answers", async () => {
  let takeovers = 0;
  for (let seed = 1; seed <= 30; seed++) {
    const partitions = 1 + (seed % 9);
    const { world, random, join, pass } = simulation(seed, partitions);
    world.failureRate = seed % 2 === 0 ? 0.02 : 0;
    for (let round = 0; round < 12; round++) {
      const member = world.members[Math.floor(random() * world.members.length * 1.5)];
      if (member === undefined) join();
      else if (member.state === "frozen") member.state = "up";
      else if (member.state === "up")
        member.state = ["frozen", "frozen", "killed", "retired"][Math.floor(random() * 4)];
      if (member?.state === "retired") member.membership.retire();
      await pass(1 + Math.floor(random() * 10));
    }
    for (const member of world.members) if (member.state === "frozen") member.state = "up";
    world.failureRate = 0;
    join();
    await pass(30);
    expect(world.violations, `seed ${seed}`).toEqual([]);
    expectEvenSpread(world, partitions);
    takeovers += world.takeovers;
  }
  expect(takeovers).toBeGreaterThan(30);
});

test("an instance that joins or retires moves only its own share, and nothing has to expire", async () => {
  const { world, join, pass } = simulation(1, 12);
  const grantsOf = async (change) => {
    const before = world.fences.size;
    change();
    await pass(15);
    expectEvenSpread(world, 12);
    return world.fences.size - before;
  };
  expect([await grantsOf(join), await grantsOf(join), await grantsOf(join), await grantsOf(join)]).toEqual([
    12, 6, 4, 3,
  ]);
  const [first] = world.members;
  expect(await grantsOf(() => ((first.state = "retired"), first.membership.retire()))).toBe(3);
  expect([world.takeovers, world.violations]).toEqual([0, []]);
});
