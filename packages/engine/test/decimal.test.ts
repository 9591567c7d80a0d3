import { decimal, Decimal } from "@millrace/engine/api";
import fc from "fast-check";
import { expect, test } from "vitest";

test.each([
  ["down", "2 3 2 2 0 -2 -3 -2 -2"],
  ["up", "3 4 3 3 0 -3 -4 -3 -3"],
  ["floor", "2 3 2 2 0 -3 -4 -3 -3"],
  ["ceiling", "3 4 3 3 0 -2 -3 -2 -2"],
  ["half-up", "3 4 2 3 0 -3 -4 -2 -3"],
  ["half-even", "2 4 2 3 0 -2 -4 -2 -3"],
])("rounding %s", (rounding, expected) => {
  const values = ["2.5", "3.5", "2.49", "2.51", "0.0", "-2.5", "-3.5", "-2.49", "-2.51"];
  expect(values.map((value) => decimal(value).round(0, rounding).toString()).join(" ")).toBe(expected);
});

test("arithmetic is exact", () => {
  expect(decimal("0.1").plus("0.2").toString()).toBe("0.3");
  expect(decimal("9999999999999999.99").minus("0.001").toString()).toBe("9999999999999999.989");
  expect(decimal("19.99").times("-0.075").toString()).toBe("-1.49925");
  expect(decimal(1).dividedBy("-0.3", 4, "floor").toString()).toBe("-3.3334");
  expect(decimal("1.5e3").equals(1500n)).toBe(true);
  expect(JSON.stringify(decimal("-.050"))).toBe('"-0.050"');
});

test("what would lose digits unnoticed is an error", () => {
  expect(() => decimal(0.1)).toThrow(/write it as text/);
  expect(() => decimal("1,5")).toThrow(/not a decimal/);
  expect(() => decimal(1) + decimal(2)).toThrow(/plus/);
  expect(() => decimal("1.5").round(0)).toThrow(/how to round/);
  expect(() => decimal(1).dividedBy("0.0", 2, "down")).toThrow(/zero/);
});

test("sums undo, text round-trips, and floor and ceiling enclose a quotient", () => {
  const decimals = fc
    .tuple(fc.bigInt(-(10n ** 18n), 10n ** 18n), fc.nat(18))
    .map(([units, scale]) => new Decimal(units, scale));
  const property = fc.property(decimals, decimals, fc.nat(6), (a, b, scale) => {
    expect(a.plus(b).minus(b).equals(a)).toBe(true);
    expect(decimal(a.toString())).toEqual(a);
    fc.pre(b.units !== 0n);
    const [low, high] = ["floor", "ceiling"].map((rounding) => a.dividedBy(b.abs(), scale, rounding));
    expect(low.times(b.abs()).greaterThan(a) || high.times(b.abs()).lessThan(a)).toBe(false);
    expect(high.units - low.units).toBe(low.times(b.abs()).equals(a) ? 0n : 1n);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
