import { partitionOf } from "@millrace/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { kafkaPartition } from "./kafka-partition.ts";

test("a value goes where Kafka's default partitioner sends its text", () => {
  const values = fc.oneof(
    fc.string({ unit: "binary", maxLength: 200, size: "max" }),
    fc.string({ maxLength: 300, size: "max" }),
    fc.string(),
    fc.constantFrom("", "\ud800", "a\udc00b", -0),
    fc.maxSafeInteger(),
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  );
  const property = fc.property(values, fc.integer({ min: 1, max: 1024 }), (value, count) => {
    expect(partitionOf(value, count)).toBe(kafkaPartition(value, count));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("what has no one text is refused", () => {
  for (const value of [1.5, NaN, null, undefined, {}, true])
    expect(() => partitionOf(value, 8)).toThrow("partitionOf takes text, a whole number or a bigint");
  for (const count of [0, -1, 2.5, undefined]) expect(() => partitionOf("a", count)).toThrow("count of partitions");
});
