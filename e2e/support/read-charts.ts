// Reads a comparison's charts as a person would, against their axes' labels, and holds them to the exported figures.
import type { Locator, Page } from "@playwright/test";
import type { ComparisonPoint, ComparisonResult, Measurement, Spread } from "../../packages/shared/src/index.ts";
import { expect, panel } from "./fixtures.ts";

const UNITS: Record<string, number> = { K: 1e3, M: 1e6, B: 1e9 };
const TIME_UNITS: Record<string, number> = { µs: 0.001, ms: 1, s: 1000 };

/** Such as `1,200`, `1.5M`, `82.4K/s` or `p99 410 µs`. Times come as milliseconds. */
function readFigure(text: string): number {
  const [, digits, suffix, unit] = /^(?:p99 )?([\d,.]+)([KMB]?)(?: (\S+)|\/s)?$/.exec(text)!;
  const factor = unit === undefined ? 1 : (TIME_UNITS[unit] ?? { B: 1, kB: 1e3, MB: 1e6 }[unit]!);
  return Number(digits.replaceAll(",", "")) * (UNITS[suffix] ?? 1) * factor;
}

/** Figures are written with three digits. */
function expectWritten(text: string | null, value: number): void {
  expect(Math.abs(readFigure(text!) - value), `${text} stands for ${value}`).toBeLessThanOrEqual(value * 0.0051);
}

/** Where everything lies on the screen. */
function drawingOf(scope: Locator) {
  return scope.evaluate((root) => {
    const all = (selector: string) => [...root.querySelectorAll<SVGGraphicsElement>(selector)];
    const at = (shape: SVGGraphicsElement, x: unknown, y: unknown) => {
      const point = new DOMPoint(Number(x), Number(y)).matrixTransform(shape.getScreenCTM()!);
      return { x: point.x, y: point.y };
    };
    const variantOf = (shape: Element) => shape.closest("[data-variant]")?.getAttribute("data-variant");
    return {
      logTitles: all("text")
        .filter((text) => text.textContent.endsWith("log scale"))
        .map((text) => (text.getAttribute("transform")?.includes("rotate") ? "y" : "x")),
      ticks: all("[data-tick]").map((tick) => ({
        axis: tick.dataset.tick,
        text: tick.textContent,
        ...at(tick, tick.getAttribute("x"), tick.getAttribute("y")),
      })),
      marks: all("[data-mark]").map((mark) => {
        const { x, y, width, height } = mark.getBBox();
        const [from, to] = [at(mark, x, y), at(mark, x + width, y + height)];
        return { variant: variantOf(mark), name: mark.dataset.mark, from, to, middle: (from.x + to.x) / 2 };
      }),
      lines: all("path[data-line]").map((line) => ({
        variant: line.dataset.line,
        color: line.getAttribute("stroke"),
        points: [...line.getAttribute("d")!.matchAll(/([-\d.e]+),([-\d.e]+)/g)].map(([, x, y]) => at(line, x, y)),
      })),
      figures: all("[data-figure]").map((figure) => ({ variant: variantOf(figure), text: figure.textContent })),
    };
  });
}

async function read(scope: Locator) {
  await expect(scope.locator("[data-tick]").first()).toBeVisible();
  const drawing = await drawingOf(scope);
  return {
    ...drawing,
    /** Each place is within a pixel of where the axis puts its value. */
    expectAt(axis: "x" | "y", places: number[], values: number[]) {
      const ticks = drawing.ticks.filter((tick) => tick.axis === axis);
      const warp = drawing.logTitles.includes(axis) ? Math.log : Number;
      const [first, last] = [ticks[0], ticks.at(-1)!].map((tick) => ({
        at: tick[axis],
        value: warp(readFigure(tick.text)),
      }));
      expect(Math.abs(last.at - first.at)).toBeGreaterThan(60);
      const placeOf = (value: number) =>
        first.at + ((warp(value) - first.value) / (last.value - first.value)) * (last.at - first.at);
      expect(places).toHaveLength(values.length);
      const astray = values.filter((value, nth) => !(Math.abs(places[nth] - placeOf(value)) <= 1.1));
      expect(astray, `drawn at ${places}, but belong at ${values.map(placeOf)}`).toEqual([]);
    },
    marksOf: (variant: string, name: string) =>
      drawing.marks.filter((mark) => mark.variant === variant && mark.name === name),
    figureOf: (variant: string) => drawing.figures.find((figure) => figure.variant === variant)!.text,
    lineOf: (variant: string) => drawing.lines.find((line) => line.variant === variant)!,
  };
}

type Chart = Awaited<ReturnType<typeof read>>;

function expectLine(chart: Chart, label: string, points: [number, number][]): void {
  const drawn = chart.lineOf(label).points;
  for (const [nth, axis] of (["x", "y"] as const).entries())
    chart.expectAt(
      axis,
      drawn.map((point) => point[axis]),
      points.map((point) => point[nth]),
    );
}

function expectSpread(chart: Chart, label: string, { median, min, max, rounds }: Spread): void {
  const [[bar], [range]] = [chart.marksOf(label, "median"), chart.marksOf(label, "range")];
  chart.expectAt("x", [bar.from.x, bar.to.x, range.from.x, range.to.x], [0, median, min, max]);
  chart.expectAt(
    "x",
    chart.marksOf(label, "round").map(({ middle }) => middle),
    rounds,
  );
  expectWritten(chart.figureOf(label), median);
}

const POINT_CHARTS: Record<string, (chart: Chart, label: string, exported: Measurement) => void> = {
  Throughput: (chart, label, { throughput }) => expectSpread(chart, label, throughput),
  "p99 latency": (chart, label, { p99Ms }) => expectSpread(chart, label, p99Ms!),
  "Peak queue memory": (chart, label, { peakQueuedBytes }) => expectSpread(chart, label, peakQueuedBytes!),
  "Time breakdown"(chart, label, { timeMs }) {
    let sum = 0;
    for (const part of ["useful", "construction", "exploration", "abort"] as const) {
      const [{ from, to }] = chart.marksOf(label, part);
      chart.expectAt("x", [from.x, to.x], [sum, (sum += timeMs![part])]);
    }
    expectWritten(chart.figureOf(label), sum);
  },
  Latency(chart, label, { latencyMs }) {
    for (const name of ["p50", "p95", "p99", "max"] as const)
      chart.expectAt("x", [chart.marksOf(label, name)[0].to.x], [latencyMs![name]]);
    expectWritten(chart.figureOf(label), latencyMs!.p99);
  },
  "Latency distribution": (chart, label, { latencyMs }) =>
    expectLine(
      chart,
      label,
      latencyMs!.quantiles.map(({ share, ms }) => [share * 100, ms]),
    ),
  "Throughput by batch": (chart, label, { batches }) =>
    expectLine(
      chart,
      label,
      batches.map((batch) => [batch.transactions, batch.throughput]),
    ),
  "p99 latency by batch": (chart, label, { batches }) =>
    expectLine(
      chart,
      label,
      batches.map((batch) => [batch.transactions, batch.p99Ms]),
    ),
  "Queue memory": (chart, label, { queueMemory }) =>
    expectLine(
      chart,
      label,
      queueMemory.map(({ atMs, bytes }) => [atMs, bytes]),
    ),
  "Model and measurement"(chart, label, { throughput, invocation }) {
    const places = ["median", "model"].map((name) => chart.marksOf(label, name)[0].middle);
    chart.expectAt("x", places, [throughput.median, invocation!.modelThroughput]);
  },
};

/** The page has exactly these of the charts above, and each draws the exported figures. */
export async function expectCharts(page: Page, result: ComparisonResult, titles: string[], point = result.points[0]) {
  for (const title of titles) {
    const chart = await read(panel(page, title));
    for (const exported of point.measurements)
      POINT_CHARTS[title](chart, result.variants[exported.variant].label, exported);
  }
  for (const title of Object.keys(POINT_CHARTS).filter((other) => !titles.includes(other)))
    await expect(panel(page, title)).toHaveCount(0);
}

/** Gives how many calls of each variant are marked as out of order. */
export async function expectTimeline(page: Page, result: ComparisonResult, point: ComparisonPoint, count: number) {
  const marked: Record<string, number> = {};
  for (const { variant, invocation } of point.measurements) {
    const { label } = result.variants[variant];
    const chart = await read(panel(page, "Timeline of calls").locator(`[data-variant="${label}"]`));
    const calls = invocation!.timeline.slice(0, count);
    expect(calls).toHaveLength(count);
    const ends = (name: string, end: "from" | "to") => chart.marksOf(label, name).map((mark) => mark[end].x);
    chart.expectAt(
      "x",
      ends("blocked", "from"),
      calls.map((call) => call.arrivedMs),
    );
    chart.expectAt(
      "x",
      ends("blocked", "to"),
      calls.map((call) => call.startedMs),
    );
    chart.expectAt(
      "x",
      ends("inFlight", "to"),
      calls.map((call) => call.answeredMs),
    );
    chart.expectAt(
      "x",
      ends("held", "to"),
      calls.map((call) => call.releasedMs),
    );
    const early = calls.filter((call, nth) =>
      calls.slice(0, nth).some((before) => before.releasedMs > call.releasedMs),
    );
    expect(chart.marksOf(label, "overtook")).toHaveLength(early.length);
    marked[label] = early.length;
  }
  return marked;
}

/** The curves, the model's lines if `models` names a variant for each, and the heat map, of one sweep of numbers. */
export async function expectSweep(
  page: Page,
  result: ComparisonResult,
  name: string,
  models: Record<string, number> = {},
) {
  const chart = await read(panel(page, `Throughput by ${name}`));
  const along = (variant: number, pick: (exported: Measurement) => number) =>
    result.points.map((point): [number, number] => [Number(point.value), pick(point.measurements[variant])]);
  for (const [variant, { label }] of result.variants.entries()) {
    const medians = along(variant, ({ throughput }) => throughput.median);
    expectLine(chart, label, medians);
    const ranges = chart.marksOf(label, "range").flatMap(({ from, to }) => [to.y, from.y]);
    const spreads = result.points.map(({ measurements }) => measurements[variant].throughput);
    chart.expectAt(
      "y",
      ranges,
      spreads.flatMap(({ min, max }) => [min, max]),
    );
    const row = panel(page, `Heat map by ${name}`).locator(`[data-variant="${label}"]`);
    for (const [value, median] of medians)
      expectWritten(await row.locator(`[data-column="${value}"] text`).textContent(), median);
  }
  for (const [label, variant] of Object.entries(models))
    expectLine(
      chart,
      label,
      along(variant, ({ invocation }) => invocation!.modelThroughput),
    );
}
