import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { studentTail } from "../../src/compare/statistics.ts";
import { ThinnedSeries } from "../../src/compare/thinned-series.ts";
import { judgeAll, judgePoint } from "../../src/compare/verdict.ts";

let state = 1;
const uniform = () => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

const NOISES = {
  "log-normal": () => Math.exp(0.2 * normal()),
  "rare stalls": () => Math.exp(0.03 * normal()) / (uniform() < 0.1 ? 1 + 5 * uniform() : 1),
  "slow spells": () => Math.exp(0.01 * normal()) * (uniform() < 0.5 ? 0.6 : 1),
  drift: (round) => Math.exp(0.05 * normal() + 0.2 * round),
};

function judge(rounds: number[][], { goal = "throughput", points = 1, agreement = "identical" } = {}) {
  const spreads = rounds.map((own) => ({ rounds: own, median: own.toSorted((a, b) => a - b)[own.length >> 1] }));
  const measurements = spreads.map((spread) => ({ throughput: spread, p99Ms: spread, peakQueuedBytes: null }));
  return judgePoint(measurements, agreement, { goal, points, labels: rounds.map((_, at) => `v${at}`) });
}

const draw = (speeds, rounds, noise) =>
  speeds.map((speed) => Array.from({ length: rounds }, (_, round) => speed * noise(round)));

describe("a winner", () => {
  it("rests on Student's distribution, as its tables have it", () => {
    for (const [t, degrees, tail] of [
      [2.92, 2, 0.05],
      [7.173, 4, 0.001],
      [5.041, 8, 0.0005],
      [2.086, 20, 0.025],
    ])
      expect(studentTail(t, degrees) / tail).toBeCloseTo(1, 2);
  });

  it.each(Object.keys(NOISES))("is practically never named among equal variants, under %s", (name) => {
    for (const [variants, rounds] of [
      [2, 3],
      [2, 4],
      [2, 5],
      [2, 12],
      [6, 5],
    ]) {
      const trials = Array.from({ length: 1500 }, () => judge(draw(Array(variants).fill(100), rounds, NOISES[name])));
      const named = trials.filter(({ winner }) => winner !== null).length;
      expect(named / trials.length, `${variants} variants, ${rounds} rounds`).toBeLessThan(0.006);
    }
  });

  it("is nearly always named where the gap is real", () => {
    const noise = () => Math.exp(0.04 * normal());
    const winners = Array.from({ length: 500 }, () => judge(draw([100, 130, 90], 5, noise)).winner);
    expect(winners.filter((winner) => winner === 1).length).toBeGreaterThan(490);
  });

  it("is ahead in every round, whatever the unit and the order of the variants", () => {
    const jitter = fc.array(fc.integer({ min: 100, max: 125 }), { minLength: 5, maxLength: 5 });
    const variant = fc.tuple(fc.integer({ min: 1, max: 6 }), jitter).map(([speed, own]) => own.map((x) => x * speed));
    let named = 0;
    fc.assert(
      fc.property(fc.array(variant, { minLength: 2, maxLength: 5 }), (rounds) => {
        const { winner } = judge(rounds);
        const mirrored = judge(rounds.map((own) => own.map((x) => x * 1024)).reverse()).winner;
        expect(mirrored).toBe(winner === null ? null : rounds.length - 1 - winner);
        if (winner === null) return;
        named++;
        for (const other of rounds.toSpliced(winner, 1))
          expect(other.every((x, round) => x < rounds[winner][round])).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(named).toBeGreaterThan(50);
  });

  it("needs three rounds, equal results, a figure for its goal, and more proof among more points", () => {
    const clear = [
      [10, 11, 10],
      [99, 98, 97],
    ];
    expect(judge(clear).winner).toBe(1);
    expect(judge(clear, { goal: "latency" }).winner).toBe(0);
    expect(judge(clear.map((own) => own.slice(1)))).toMatchObject({
      winner: null,
      reason: expect.stringContaining("3 rounds"),
    });
    expect(judge(clear, { agreement: "different" }).winner).toBeNull();
    expect(judge(clear, { goal: "memory" }).reason).toContain("without queries");
    const close = [
      [100, 104, 96, 102, 98],
      [111, 115, 107, 113, 109],
    ];
    expect([judge(close).winner, judge(close, { points: 30 }).winner]).toEqual([1, null]);
  });

  it("that a few rounds leave unproven is not called noise", () => {
    const slow = [100, 60, 110];
    expect(judge([slow, [1000, 2800, 1600]], { points: 5 }).reason).toContain("3 rounds can't tell v1 and v0 apart");
    expect(
      judge([
        [...slow, 90, 95],
        [...slow, 95, 91],
      ]).reason,
    ).toContain("is within the noise");
  });

  it("of a sweep has won somewhere and is beaten nowhere", () => {
    const winnerOf = (points, ...leaders) =>
      judgeAll(
        leaders.map((own) => ({
          agreement: { kind: "identical" },
          verdict: { winner: own.length === 1 ? own[0] : null, leaders: own },
        })),
        { goal: "throughput", labels: ["a", "b"], points },
      ).winner;
    expect(winnerOf(2, [0, 1], [1])).toBe(1);
    expect(winnerOf(2, [0], [1])).toBeNull();
    expect(winnerOf(2, [0, 1], [1, 0])).toBeNull();
    expect(winnerOf(3, [1], [1])).toBeNull();
  });
});

it("a thinned series keeps every item, in order and in even spans", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 300 }), (count) => {
      const series = new ThinnedSeries<number[]>(8, (earlier, later) => [...earlier, ...later]);
      const all = Array.from({ length: count }, (_, at) => at);
      for (const item of all) series.add([item]);
      expect(series.items.flat()).toEqual(all);
      expect(series.items.length).toBeLessThanOrEqual(8);
      expect(new Set(series.items.slice(0, -1).map(({ length }) => length)).size).toBeLessThanOrEqual(1);
    }),
    { seed: 1 },
  );
});
