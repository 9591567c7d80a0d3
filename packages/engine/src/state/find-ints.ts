import type { RowStore } from "./row-store.ts";

/** The most keys that are on their way at once. A multiple of 4. */
const SPAN = 512;
const slots = new Int32Array(SPAN);
const candidates = new Int32Array(SPAN);
const candidateKeys = new Float64Array(SPAN);
/** A place for loads that serve only to fill the cache, so that the compiler keeps them. */
const touched = new Float64Array(1);

/**
 * For a table with an int key: finds `keys[n]`, and puts its row in `rows[places[n]]`.
 *
 * The time goes to cache misses, in the index and then in the rows. The loops that meet them do nothing else, don't
 * branch on what they load and are unrolled, so that the processor has as many under way at once as it can.
 */
export function findInts(
  store: RowStore,
  keys: Float64Array,
  count: number,
  rows: Int32Array,
  places: Int32Array,
): void {
  for (let from = 0; from < count; from += SPAN) {
    const span = Math.min(SPAN, count - from);
    for (let at = 0; at < span; at++) slots[at] = store.slotOfInt(keys[from + at]);
    for (let at = span; at % 4 !== 0; at++) slots[at] = 0;
    loadCandidates(store.index, span);
    loadRows(store.cells, store.stride, span);
    for (let at = 0; at < span; at++) {
      const key = keys[from + at];
      rows[places[from + at]] = candidateKeys[at] === key ? candidates[at] - 1 : store.findInt(key);
    }
  }
}

function loadCandidates(index: Int32Array, count: number): void {
  for (let at = 0; at < count; at += 4) {
    candidates[at] = index[slots[at]];
    candidates[at + 1] = index[slots[at + 1]];
    candidates[at + 2] = index[slots[at + 2]];
    candidates[at + 3] = index[slots[at + 3]];
  }
}

/** A row's last cell may lie in another cache line than its key. An empty slot reads row 0, and still gives NO_ROW. */
function loadRows(cells: Float64Array, stride: number, count: number): void {
  const last = stride - 1;
  let sum = 0;
  for (let at = 0; at < count; at += 2) {
    const first = Math.imul(Math.max(candidates[at] - 1, 0), stride);
    const second = Math.imul(Math.max(candidates[at + 1] - 1, 0), stride);
    candidateKeys[at] = cells[first];
    candidateKeys[at + 1] = cells[second];
    sum += cells[first + last] + cells[second + last];
  }
  touched[0] = sum;
}
