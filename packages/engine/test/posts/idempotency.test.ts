import { setImmediate, setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { AnswerMemory } from "../../dist/runtime/posts/answer-memory.js";
import { Recording, scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, range } from "../support/run-job.ts";
import { counters, startPosted } from "./support.ts";

const BOTH = ["early", "moves"];
const move = { key: "a", by: 1 };

test("a key gives its first answer again, also while that is in flight, and no other body can use it", async () => {
  const { post, row } = startPosted(await compile(jobOf(counters())), BOTH, { dataDir: scratchFolder() });
  const send = () => Promise.all([post("moves", move, "k"), post("moves", { ...move, by: 2 }, "k")]);
  const [first, inFlight] = await Promise.all([post("moves", move, "k"), send()]);
  expect(first).toMatchObject({ events: [{ reply: '{"sum":1}' }], isRepeat: false });
  for (const [repeat, other] of [inFlight, await send()]) {
    expect(repeat).toEqual({ ...first, isRepeat: true });
    expect(other).toMatchObject({ reason: "conflict" });
  }
  expect(await post("early", move, "k")).toMatchObject({ isRepeat: false });
  expect(await row("totals", "a")).toEqual({ key: "a", sum: 2 });
});

test("keys are forgotten by age and by size, oldest first", async () => {
  const answer = { kind: "answered", events: [{ outcome: "accepted" }, { outcome: "filtered" }], isSingle: false };
  const memory = new AnswerMemory(1000, 2000);
  for (let n = 0; n < 100; n++) memory.add(`k${n}`, "digest", n, answer);
  const restored = new AnswerMemory(1000, 2000);
  restored.restore(await memory.save());
  const kept = range(100, (n) => n).filter((n) => restored.find(`k${n}`, 100));
  expect(kept).toEqual(range(11, (n) => 89 + n));
  expect(memory.find("k99", 1099)).toEqual({ digest: "digest", answer: { ...answer, isRepeat: true } });
  expect(memory.find("k99", 1100)).toBeNull();
  memory.add("k99", "another", 1100, answer);
  expect(await memory.save()).toMatchObject([{ postedAtMs: Float64Array.of(1100) }]);
  expect(memory.find("k99", 1100).digest).toBe("another");
});

test("a snapshot has the keys of its cut, though more come and go while it is encoded", async () => {
  const answer = { kind: "answered", events: [{ outcome: "accepted" }], isSingle: true };
  const [memory, restored] = [new AnswerMemory(3000), new AnswerMemory(3000)];
  for (let n = 0; n < 3000; n++) memory.add(`k${n}`, "digest", n, answer);
  const saving = memory.save();
  for (let n = 3000; n < 4000; n++) memory.add(`k${n}`, "digest", n, answer);
  restored.restore(await saving);
  expect(range(4000, (n) => n).filter((n) => restored.find(`k${n}`, 0))).toEqual(range(3000, (n) => n));
});

const SEEDS = Number(process.env.POST_CRASH_SEEDS ?? 4);

test.each(range(SEEDS, (seed) => seed))(
  "through power cuts, every post counts once and keeps its answer (seed %i)",
  async (seed) => {
    const compiled = await compile(jobOf(counters({ slack: seed % 2 === 0 ? 0 : 3 })));
    const [random, dataDir, recording] = [seededRandom(seed), scratchFolder(), new Recording()];
    const posts = range(120, (n) => ({ stream: n % 4 === 0 ? "early" : "moves", key: `k${n}`, answer: null }));
    let unsettled = 0;
    for (let life = 1; life <= 7; life++) {
      const disk = new FaultyDisk(seed * 100 + life);
      const { run, post, crash, row } = startPosted(compiled, BOTH, { dataDir, disk, snapshotEveryMs: 3 }, recording);
      await run.started;
      const known = posts.filter(({ answer }) => answer).length;
      expect((await row("totals", "a"))?.sum ?? 0).toBeGreaterThanOrEqual(known);
      const pending = [];
      for (const each of posts.slice(0, 20 * life)) {
        const check = (answer) => {
          if (answer.kind === "refused") return void (unsettled += Number(answer.reason === "unsettled"));
          if (each.answer) expect(answer).toEqual({ ...each.answer, isRepeat: true });
          each.answer = answer;
        };
        pending.push(post(each.stream, move, each.key).then(check));
        if (!each.answer && random() < 0.4) await (random() < 0.5 ? delay(1) : setImmediate());
      }
      if (life < 7) await Promise.all([disk.cutPower(), crash()]);
      await Promise.all(pending);
      if (life === 7) expect(await row("totals", "a")).toEqual({ key: "a", sum: posts.length });
    }
    const sums = posts
      .filter(({ stream }) => stream === "moves")
      .map(({ answer }) => JSON.parse(answer.events[0].reply).sum);
    expect(new Set(sums).size).toBe(90);
    expect(unsettled).toBeGreaterThan(0);
  },
);
