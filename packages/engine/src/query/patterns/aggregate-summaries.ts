import type { MatchValue, SqlType } from "@millrace/shared/cql";
import { Misfit } from "../../columns/conform.ts";
import { Decimal, powerOfTen } from "../../columns/decimal.ts";
import {
  bigintOf,
  dyadicOf,
  minus,
  nearest,
  plus,
  rootOfNearest,
  times,
  whole,
  type Dyadic,
} from "../aggregates/dyadic.ts";
import { fromDecimal } from "../expressions/exact-numbers.ts";
import { ExpressionFailure } from "../expressions/index.ts";
import { ORDERS } from "../synopses/values.ts";
import { DistinctCells, type Summary } from "./summary.ts";

type Aggregate = MatchValue & { kind: "aggregate" };

/** An exact sum: a double for as long as one holds it, or once it isn't finite. A decimal counts as its units. */
type Exact = number | Dyadic;
type Moments = readonly [count: number, sum: Exact, squares: Exact];

const COUNT: Summary<number> = { of: () => 1, join: (a, b) => a + b, result: (count) => count };

/** Its cells are never NULL. One that is a failure becomes the result. */
export function aggregateSummary(aggregate: Aggregate): Summary {
  const plain = plainSummary(aggregate);
  const summary: Summary = aggregate.distinct ? distinctSummary(plain) : plain;
  const failed = (held: unknown): boolean => held instanceof ExpressionFailure;
  return {
    of: (cell) => (failed(cell) ? cell : summary.of(cell)),
    join: (earlier, later) => (failed(earlier) ? earlier : failed(later) ? later : summary.join(earlier, later)),
    result(held) {
      const result = failed(held) ? held : summary.result(held);
      return result instanceof Misfit ? new ExpressionFailure(`The sum ${result.cause}`, aggregate.at) : result;
    },
  };
}

function plainSummary({ function: name, value, type }: Aggregate): Summary {
  if (name === "count" || value === null) return COUNT;
  if (name === "min" || name === "max") {
    const order = ORDERS[value.type.kind] as (a: unknown, b: unknown) => number;
    const sign = name === "min" ? 1 : -1;
    return { of: (cell) => cell, join: (a, b) => (sign * order(a, b) <= 0 ? a : b), result: (cell) => cell };
  }
  const scale = value.type.kind === "decimal" ? value.type.scale : 0;
  if (name === "sum") return { of: exactOf, join: add, result: sumAs(type, scale) };
  return {
    of(cell): Moments {
      const exact = exactOf(cell);
      return [1, exact, name === "avg" ? 0 : square(exact)];
    },
    join: (a: Moments, b: Moments): Moments => [a[0] + b[0], add(a[1], b[1]), add(a[2], b[2])],
    result: (moments: Moments) => (name === "avg" ? mean(moments, scale) : spread(name, moments, scale)),
  };
}

function distinctSummary(plain: Summary): Summary<DistinctCells> {
  return {
    of: (cell) => new DistinctCells().with(cell),
    join: (earlier, later) => later.cells().reduce<DistinctCells>((set, cell) => set.with(cell), earlier),
    result: (set) => (plain === COUNT ? set.size : plain.result(set.cells().map(plain.of).reduce(plain.join))),
  };
}

function exactOf(cell: unknown): Exact {
  if (typeof cell === "number") return cell;
  const units = cell instanceof Decimal ? cell.units : (cell as bigint);
  return Number.isSafeInteger(Number(units)) ? Number(units) : whole(units);
}

function isEndless(exact: Exact): exact is number {
  return typeof exact === "number" && !Number.isFinite(exact);
}

function big(exact: Exact): Dyadic {
  return typeof exact === "number" ? dyadicOf(exact) : exact;
}

function add(a: Exact, b: Exact): Exact {
  if (typeof a === "number" && typeof b === "number" && a + b - a === b && a + b - b === a) return a + b;
  const endless = (isEndless(a) ? a : 0) + (isEndless(b) ? b : 0);
  return endless === 0 ? plus(big(a), big(b)) : endless;
}

function square(exact: Exact): Exact {
  if (typeof exact === "number" && Number.isInteger(exact) && Math.abs(exact) < 2 ** 26) return exact * exact;
  return isEndless(exact) ? NaN : times(big(exact), big(exact));
}

function sumAs(type: SqlType, scale: number): (sum: Exact) => unknown {
  if (type.kind === "float") return (sum) => (typeof sum === "number" ? sum : nearest(sum));
  const fit = fromDecimal(type);
  return (sum) =>
    type.kind === "int" && Number.isSafeInteger(sum) ? sum : fit(new Decimal(bigintOf(big(sum)), scale));
}

function mean([count, sum]: Moments, scale: number): number {
  if (typeof sum === "number" && scale === 0) return sum / count;
  return nearest(big(sum), BigInt(count) * powerOfTen(scale));
}

function spread(name: string, [count, sum, squares]: Moments, scale: number): number | undefined {
  const freedom = name.endsWith("_samp") ? count - 1 : count;
  if (freedom === 0) return undefined;
  if (isEndless(squares)) return NaN;
  const numerator = minus(times(dyadicOf(count), big(squares)), big(square(sum)));
  const divisor = BigInt(count) * BigInt(freedom) * powerOfTen(2 * scale);
  return name.startsWith("stddev") ? rootOfNearest(numerator, divisor) : nearest(numerator, divisor);
}
