import { atLeast, atMost, figure, type BenchOptions, type Section } from "millrace/bench";
import { setTimeout as delay } from "node:timers/promises";
import { openMonitor, pageMemoryMb, type Studio } from "../studio.ts";

const SETTLE_MS = 3000;
const SPELL_MS = 8000;
const WATCH_MS = 600_000;
const LOOKS = 20;
/** Notes how long each click took to be painted. The browser reports none under 16 ms, which count as that. */
const TIME_CLICKS = `window.clickMs = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((entry) => entry.interactionId && (clickMs = Math.max(clickMs, entry.duration))))
    .observe({ type: "event", durationThreshold: 16 })`;

/** Runs the ledger at full speed while `work` watches it. */
async function atFullSpeed<Result>(
  studio: Studio,
  work: (path: string, id: number) => Promise<Result>,
): Promise<Result> {
  const { id: jobId } = await studio.mutate("jobs.create", { example: "ledger" });
  const inputs = { events: { kind: "generator", events: 1e12 } };
  const { id } = await studio.mutate("runs.start", { jobId, inputs, keepOutput: false });
  try {
    await delay(SPELL_MS);
    return await work(`/jobs/${jobId}/runs/1`, id);
  } finally {
    await studio.mutate("jobs.delete", { id: jobId });
  }
}

export function dashboardCost(studio: Studio, { rounds }: BenchOptions): Promise<Section> {
  return atFullSpeed(studio, async (path, id) => {
    const page = await studio.newPage();
    const read = async (): Promise<number[]> => {
      const { totals } = await studio.query<{ totals: { events: number; seconds: number } }>("runs.get", { id });
      const { server, browser } = await studio.processorMs();
      return [totals.events, totals.seconds, server, browser, performance.now()];
    };
    async function spell(isOpen: boolean): Promise<{ rate: number; perProcessorMs: number; browserShare: number }> {
      await (isOpen ? openMonitor(page, path) : page.goto("about:blank"));
      await delay(SETTLE_MS);
      const before = await read();
      await delay(SPELL_MS);
      const [events, seconds, serverMs, browserMs, elapsedMs] = (await read()).map((value, at) => value - before[at]);
      const rate = events / seconds;
      return { rate, perProcessorMs: (rate * elapsedMs) / serverMs, browserShare: (100 * browserMs) / elapsedMs };
    }
    const pairs = [];
    for (let round = 0; round < rounds; round++) {
      const [first, second] = [await spell(round % 2 === 0), await spell(round % 2 === 1)];
      pairs.push(round % 2 === 0 ? { open: first, closed: second } : { open: second, closed: first });
    }
    await page.close();
    return {
      title: "What an open monitor costs the ledger at full speed",
      notes: [
        `One run, with the monitor open and closed in turns of ${SPELL_MS / 1000} s. Processor time is that of the job and the server together.`,
      ],
      figures: [
        figure(
          "closed",
          "events/s",
          pairs.map(({ closed }) => closed.rate),
        ),
        figure(
          "events for the same processor time, open ÷ closed",
          "×",
          pairs.map(({ open, closed }) => open.perProcessorMs / closed.perProcessorMs),
          atLeast(0.95),
        ),
        figure(
          "events a second, open ÷ closed",
          "×",
          pairs.map(({ open, closed }) => open.rate / closed.rate),
        ),
        figure(
          "the browser's use of one core",
          "%",
          pairs.map(({ open }) => open.browserShare),
        ),
      ],
    };
  });
}

export function longWatch(studio: Studio, { scale }: BenchOptions): Promise<Section> {
  return atFullSpeed(studio, async (path) => {
    const page = await studio.newPage();
    await openMonitor(page, path);
    await page.evaluate(TIME_CLICKS);
    const ranges = page.getByRole("group", { name: "Time range" }).getByRole("button");
    const looks = [];
    for (let look = 0; look < LOOKS; look++) {
      await ranges.nth(look % 2).click();
      await delay((WATCH_MS * scale) / LOOKS);
      const clickMs = Math.max(16, await page.evaluate<number>("[clickMs, (clickMs = 0)][0]"));
      looks.push({ clickMs, memoryMb: await pageMemoryMb(page) });
    }
    await page.close();
    // By then the charts are full, and the code is compiled.
    const [early, late] = [looks.slice(4, 8), looks.slice(-4)].map((some) => some.map(({ memoryMb }) => memoryMb));
    return {
      title: `The monitor for ${(WATCH_MS * scale) / 60_000} minutes, with the ledger at full speed`,
      notes: [
        "Memory is the page's script heap, nodes and buffers after a collection. Each click changes the charts' range.",
      ],
      figures: [
        figure(
          "from a click to its paint",
          "ms",
          looks.map(({ clickMs }) => clickMs),
          atMost(200),
        ),
        figure("memory in the second fifth", "MB", early),
        figure("memory in the last fifth", "MB", late),
        figure(
          "last ÷ second",
          "×",
          late.map((memoryMb, at) => memoryMb / early[at]),
          atMost(1.1),
        ),
      ],
    };
  });
}
