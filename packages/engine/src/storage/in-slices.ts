import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";

const SLICE_MS = 1;

/**
 * Makes a page for each `pageSize` of `count` items, and lets the job run in between. The first comes only after the
 * caller has returned, so that other parts are cut without delay.
 */
export async function inSlices<Page>(
  count: number,
  pageSize: number,
  makePage: (from: number, to: number) => Page,
): Promise<Page[]> {
  const pages: Page[] = [];
  let untilMs = count > pageSize ? -Infinity : Infinity;
  for (let from = 0; from < count; from += pageSize) {
    if (performance.now() > untilMs) {
      await setImmediate();
      untilMs = performance.now() + SLICE_MS;
    }
    pages.push(makePage(from, Math.min(from + pageSize, count)));
  }
  return pages;
}
