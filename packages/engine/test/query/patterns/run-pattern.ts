import { rowsOf, valueAt } from "../../../src/columns/rows.ts";
import { countBefore, sliceChanges } from "../../../src/query/changes.ts";
import { fieldsOfColumns } from "../../../src/query/fields.ts";
import { createPatternKernel } from "../../../src/query/patterns/index.ts";
import { reload } from "../kernels/reloading.ts";

/**
 * Runs a pattern node over rows of the form [time, ...values], and gives its result in that form. Time moves on by each
 * of `cuts` in turn. With `ends: false` the input stays open after the last instant. After every `reloadEvery`
 * calls the kernel is saved, and a restored one goes on.
 */
export function runPattern(
  node,
  rows,
  { lastInstant = rows.at(-1)[0], cuts = [Infinity], maxRows = Infinity, ends = true, reloadEvery = Infinity } = {},
) {
  const result = { rows: [], failures: [], peakBytes: 0, synopsis: null };
  const create = () =>
    createPatternKernel(node, { startTime: () => 0, onFailure: (failure) => result.failures.push(failure) });
  let kernel = create();
  const numbered = fieldsOfColumns(node.input.columns).map(({ type }, at) => ({ name: at + 1, type }));
  const input = { ...rowsOf(numbered, rows), time: Float64Array.from(rows, ([time]) => time) };
  const fields = fieldsOfColumns(node.columns);
  let isOpen = ends;
  for (let reached = 0, until = 0, turn = 0; reached <= lastInstant; turn++) {
    until = Math.min(until + cuts[turn % cuts.length], lastInstant + 1);
    if (isOpen && until > lastInstant) kernel.endInput(lastInstant);
    isOpen &&= until <= lastInstant;
    const offered = sliceChanges(input, countBefore(input, reached), countBefore(input, until));
    const goOn = () => {
      const { length } = result.failures;
      kernel.advance([offered], until, Infinity);
      result.failures.length = length;
    };
    if ((turn + 1) % reloadEvery === 0) kernel = reload(kernel, create, goOn);
    const { output, reached: further } = kernel.advance([offered], until, maxRows);
    for (let row = 0; row < output.length; row++) {
      result.rows.push([output.time[row], ...fields.map(({ type }, at) => valueAt(type, output.columns[at], row))]);
    }
    result.peakBytes = Math.max(result.peakBytes, kernel.synopsis.sizeBytes);
    reached = further;
  }
  return { ...result, synopsis: kernel.synopsis };
}
