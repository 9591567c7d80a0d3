import { expect, test } from "vitest";
import { withPoint } from "../src/catalog/growth.ts";

const WEEK_MS = 7 * 86_400_000;

test("a week's growth stays bounded, and covers the run evenly up to its newest point", () => {
  let points = [];
  let most = 0;
  for (let atMs = 250; atMs <= WEEK_MS; atMs += atMs < 60_000 ? 250 : 60_000) {
    points = withPoint(points, { atMs, sizes: [] });
    most = Math.max(most, points.length);
  }
  expect(most).toBeLessThanOrEqual(64 + 8);
  expect([points[0].atMs, points.at(-1).atMs]).toEqual([250, WEEK_MS]);
  expect(Math.max(...points.slice(1).map(({ atMs }, at) => atMs - points[at].atMs))).toBeLessThan(WEEK_MS / 25);
});

test("an old run still has a point from about a minute ago, from which its growth is measured", () => {
  let points = [{ atMs: 250, sizes: [] }];
  for (let atMs = WEEK_MS; atMs < WEEK_MS + 600_000; atMs += 250) {
    points = withPoint(points, { atMs, sizes: [] });
    const from = points.findLast((point) => point.atMs <= atMs - 60_000);
    if (atMs >= WEEK_MS + 60_000) expect(atMs - from.atMs).toBeLessThanOrEqual(70_000);
  }
  expect(points.length).toBeLessThanOrEqual(11);
});

test("a run that resumes from a snapshot drops the points that it will repeat", () => {
  const points = [1000, 2000, 3000, 1500].reduce((all, atMs) => withPoint(all, { atMs, sizes: [] }), []);
  expect(points.map(({ atMs }) => atMs)).toEqual([1000, 1500]);
});
