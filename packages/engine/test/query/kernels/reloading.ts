import { expect } from "vitest";
import { decodeSaved, encodeSaved } from "../../../src/storage/index.ts";

const bytesOf = (saved) => Buffer.concat(encodeSaved(saved));

/** By name, how many kernels and accumulators were restored while they held rows. */
const restoredWithRows = new Map();

/** Gives a new kernel with the state of this one. `goOn` drives the old one further before the state is written. */
export function reload(kernel, create, goOn) {
  const restored = create();
  if (!kernel.save) return restored;
  const { rows } = kernel.synopsis;
  const saved = kernel.save();
  goOn();
  restored.restore(decodeSaved(bytesOf(saved)));
  if (restored.synopsis.rows !== rows) expect(restored.synopsis.rows).toBe(rows);
  const parts = [restored, ...(restored.states ?? []).map(({ accumulator }) => accumulator)];
  for (const { name } of rows > 0 ? parts.map((part) => part.constructor) : [])
    restoredWithRows.set(name, (restoredWithRows.get(name) ?? 0) + 1);
  return restored;
}

export function expectRestored(...names) {
  expect(names.filter((name) => !(restoredWithRows.get(name) >= 10))).toEqual([]);
}
