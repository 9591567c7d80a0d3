import fc from "fast-check";
import { expect, test } from "vitest";
import { findInts } from "../src/state/find-ints.ts";
import { Table } from "../src/state/table.ts";

const INT = { kind: "int", nullable: false, defaultValue: 0 };
const plan = { keyFields: [{ name: "id", type: INT }], fields: [{ name: "value", type: INT }], windowMs: null };

// Runs of neighbours keep the index direct; a multiple of its length apart, they collide.
const run = fc.record({
  first: fc.oneof(fc.integer({ min: -50, max: 300 }), fc.constantFrom(4096, 2 ** 32, -(2 ** 40))),
  count: fc.integer({ min: 1, max: 200 }),
  deletes: fc.boolean(),
});

test("int keys are found like a Map's, whether the index is direct or hashed", () => {
  const met = new Set();
  const property = fc.property(fc.array(run, { minLength: 1, maxLength: 10 }), (runs) => {
    const table = new Table(plan);
    const model = new Map();
    const keysOf = ({ first, count }) => Array.from({ length: count }, (_, at) => first + at);
    const probes = Float64Array.from(runs.flatMap(keysOf));
    for (const [number, step] of runs.entries()) {
      const wasDirect = table.isDirect;
      for (const key of keysOf(step)) {
        table.load(table.mayBeAbsent(table.reserve([key])), step.deletes ? null : { value: number });
        if (step.deletes) model.delete(key);
        else model.set(key, number);
      }
      table.endBatch(0);
      met.add(`${wasDirect} to ${table.isDirect}`);

      const rows = new Int32Array(probes.length);
      const places = rows.map((_, at) => at);
      findInts(table, probes, probes.length, rows, places);
      const found = [...rows].map((row) => (row < 0 ? undefined : table.valuesOf(row).value));
      expect(found).toEqual([...probes].map((key) => model.get(key)));
      expect([...probes].map((key) => table.findInt(key))).toEqual([...rows]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect(met.size).toBe(4);
});
