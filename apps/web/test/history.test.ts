import { expect, test } from "vitest";
import { lineData, stackData } from "../src/common/chart/plot-data.ts";
import { loadHistory } from "../src/features/monitor/history/load-history.ts";
import { viewAround, viewIn, withView } from "../src/features/monitor/history/view.ts";

/** A run with one event in every 200 ms up to `now`, and a mark every minute. */
function server() {
  const state = { now: 0, sent: 0 };
  const extent = () => ({ fromAt: 0, toAt: state.now });
  const range = ({ fromAt, toAt = state.now, stepMs }) => {
    const points = [];
    for (let start = Math.floor(fromAt / 200) * 200; start < Math.min(toAt, state.now);) {
      const end = Math.min(state.now, Math.ceil(((Math.floor((start + 200) / stepMs) + 1) * stepMs) / 200) * 200 - 200);
      points.push({ fromAt: start, toAt: end, events: (end - start) / 200 });
      start = end;
    }
    state.sent += points.length;
    const minutes = Array.from({ length: Math.min(60, state.now / 60_000) }, (_, minute) => ({
      at: (minute + 1) * 60_000,
    }));
    return { points, marks: minutes.filter(({ at }) => at >= fromAt), extent: extent() };
  };
  return { state, source: { extent, range } };
}

test.each(["5m", "all"])("a page that follows %s of a run for a week stays bounded, whole and cheap", async (view) => {
  const { state, source } = server();
  let [loaded, polls] = [undefined, 0];
  for (; state.now < 7 * 86_400_000; polls++) {
    state.now += polls < 1000 ? 1000 : 600_000;
    loaded = await loadHistory(source, view, true, loaded);
    const { points, marks } = loaded;
    expect(points.length).toBeLessThanOrEqual(242);
    expect(points.every(({ fromAt }, at) => at === 0 || fromAt === points[at - 1].toAt)).toBe(true);
    expect(points[0].fromAt).toBeLessThanOrEqual(view === "all" ? 0 : Math.max(0, state.now - 300_000));
    expect(points.at(-1).toAt).toBe(state.now);
    if (polls !== 999) continue;
    expect(marks.map(({ at }) => at / 60_000)).toEqual(
      Array.from({ length: 16 }, (_, at) => at + 1).slice(view === "all" ? 0 : 11),
    );
    expect(state.sent / polls).toBeLessThan(5);
  }
});

test("a view goes through the URL, beside other parameters, and stays within the run", () => {
  const search = withView(new URLSearchParams("plan=q&page=3&last=1h"), { fromAt: 10.5, toAt: 20.5 });
  expect([String(search), viewIn(search)]).toEqual(["plan=q&from=10&to=21", { fromAt: 10, toAt: 21 }]);
  for (const bad of ["", "from=5&to=5", "from=x&to=9", "to=9", "from=1&to=1e400", "last=toString"])
    expect(viewIn(new URLSearchParams(bad))).toBeNull();
  const extent = { fromAt: 1000, toAt: 2000 };
  expect([viewAround(1990, 100, extent), viewAround(0, 0, extent), viewAround(1500, 1000, extent)]).toEqual([
    { fromAt: 1900, toAt: 2000 },
    { fromAt: 1000, toAt: 1010 },
    "all",
  ]);
});

test("a line bridges a short hole and breaks at a long one, and layers lie on one another", () => {
  const intervals = [0, 200, 400, 9000].map((fromAt) => ({ fromAt, toAt: fromAt + 200 }));
  const [times, line] = lineData(intervals, [[1, undefined, 2, 3]]);
  const drawn = line.flatMap((value, at) => (value === undefined ? [] : `${times[at]}:${value}`));
  expect(drawn.join(" ")).toBe("0:1 100:1 500:2 600:2 600:null 9000:3 9100:3 9200:3 9200:null");
  expect(stackData(intervals.slice(0, 1), [[1], [2]])).toEqual([
    [0, 0, 200, 200],
    [0, 3, 3, 0],
    [0, 1, 1, 0],
  ]);
});
