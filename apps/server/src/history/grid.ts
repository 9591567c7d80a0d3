/*
 * Spans are merged by the cell of a grid in which they end. Cells are a power of two milliseconds wide, so those of a
 * finer grid nest in those of a coarser one, and merging twice gives what merging once would.
 *
 *     old │       ·       │   ·   │   ·   │ · │ · │ · │·│·│·│·│ new
 */
const CELLS_PER_DOUBLING = 128;

/** A cell is between 1/256 and 1/128 of its age wide, so a history grows by the same amount whenever its age doubles. */
export function cellWidthAt(ageMs: number): number {
  return 2 ** Math.floor(Math.log2(Math.max(1, ageMs / CELLS_PER_DOUBLING)));
}

/** Groups spans, which are in order of time, by the cell that each ends in. */
export function groupByCell<Item extends { toAt: number }>(
  spans: readonly Item[],
  widthMsOf: (span: Item) => number,
): Item[][] {
  const groups: Item[][] = [];
  let [lastWidthMs, lastCell] = [NaN, NaN];
  for (const span of spans) {
    const widthMs = widthMsOf(span);
    const cell = Math.floor(span.toAt / widthMs);
    if (widthMs === lastWidthMs && cell === lastCell) groups[groups.length - 1].push(span);
    else groups.push([span]);
    [lastWidthMs, lastCell] = [widthMs, cell];
  }
  return groups;
}
