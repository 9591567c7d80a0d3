import { Decimal } from "../../../src/columns/decimal.ts";
import { relation, typeOf, windowOf } from "./plans.ts";

/** MILLRACE_PROPERTY_RUNS=1000 tries ten times as many seeds. */
const REPEATS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 100) / 100;

function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const fraction = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(fraction() * limit);
  return { fraction, below, pick: (items) => items[below(items.length)], chance: (share) => fraction() < share };
}

export function forSeeds(count, check) {
  for (let seed = 0; seed < count * REPEATS; seed++) {
    try {
      check(randomOf(seed));
    } catch (error) {
      error.message = `Seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}

const SAMPLES = {
  int: [0, 1, 2, -1, 2 ** 40, 3, 4, 5, 6, 7, 8, 9],
  float: [0, NaN, -0, 1.5, Infinity, -2.25, -Infinity, 1e-3],
  bool: [true, false],
  text: ["a", "\u{10000}", "\uffff", "", "ab", "B"],
  bigint: [1n, 2n ** 60n, 2n ** 60n + 1n, -5n],
  decimal: [150n, -1n, 10n ** 20n, 0n],
  json: [{ a: 1 }, [1], "1"],
};
export const KINDS = Object.keys(SAMPLES);

function randomValue(random, name, variety) {
  const { kind, nullable } = typeOf(name);
  if (nullable && random.chance(0.2)) return null;
  const value = random.pick(SAMPLES[kind].slice(0, variety));
  return kind === "decimal" ? new Decimal(value, 2) : structuredClone(value);
}

export const randomType = (random, kinds = KINDS) => random.pick(kinds) + random.pick(["", "?"]);

/** Changes as { time, diff, row }. The relation swells and drains, and a row may come and go within an instant. */
export function randomChanges(random, names, { insertOnly = false, count = 50, makeRow } = {}) {
  const variety = random.pick([2, 3, 12]);
  const pace = random.pick([0.2, 0.8]);
  const present = [];
  const changes = [];
  let time = random.below(6) - 3;
  for (let step = 0; step < count || (!insertOnly && present.length > 0); step++) {
    if (random.chance(pace)) time += random.pick([1, 1, 2, 5]);
    if (!insertOnly && present.length > 0 && (step >= count || random.chance(step % 40 < 25 ? 0.2 : 0.9))) {
      changes.push({ time, diff: -1, row: present.splice(random.below(present.length), 1)[0] });
    } else {
      present.push(makeRow?.() ?? names.map((name) => randomValue(random, name, variety)));
      changes.push({ time, diff: 1, row: present.at(-1) });
    }
  }
  return changes;
}

/** As `randomChanges`, with a node for them: any relation, one that only grows, a sliding one, or one that is always replaced whole. */
export function randomInput(random, names, options) {
  const kind = random.pick(["any", "any", "growing", "replaced", "sliding"]);
  const changes = randomChanges(random, names, { ...options, insertOnly: kind !== "any" });
  if (kind === "sliding") {
    const expiries = changes.map(({ time, row }) => ({ time: time + 7, diff: -1, row }));
    const sliding = [...expiries, ...changes].sort((a, b) => a.time - b.time);
    return { input: windowOf(names, { kind: "range", rangeMs: 6 }), changes: sliding, insertOnly: false };
  }
  if (kind !== "replaced")
    return { input: relation(names, kind === "growing"), changes, insertOnly: kind === "growing" };
  const window = { kind: "slide", rangeMs: 20, slide: { lengthMs: 20, timeZone: null } };
  const stamped = (diff, boundaries) =>
    changes.map(({ time, row }) => ({ time: (Math.floor(time / 20) + boundaries) * 20, diff, row }));
  const replaced = [...stamped(-1, 2), ...stamped(1, 1)].sort((a, b) => a.time - b.time);
  return { input: windowOf(names, window), changes: replaced, insertOnly: false };
}
