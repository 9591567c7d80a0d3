import { join, map, reduce, type IStreamBuilder } from "@tanstack/db-ivm";

export interface Trade {
  readonly id: number;
  readonly item: number;
  readonly price: number;
}

/** One query in both forms. Every stream is read through a window of RANGE ticks. */
export interface Case {
  readonly name: string;
  readonly title: string;
  readonly streams: readonly string[];
  readonly items: number;
  readonly cql: string;
  /** Gives each row of the result as an array. */
  pipeline(windows: readonly IStreamBuilder<Trade>[]): IStreamBuilder<unknown[]>;
}

export const RANGE = 100;

const byItem = map((trade: Trade): [number, Trade] => [trade.item, trade]);

export const CASES: readonly Case[] = [
  {
    name: "aggregate",
    title: "a count and a sum for each key of a sliding window",
    streams: ["Sale"],
    items: 1000,
    cql: `Select item, Count(*) As sales, Sum(price) As total From Sale [Range ${RANGE}] Group By item`,
    // Its `groupBy` would be shorter, but is several times slower.
    pipeline: ([sales]) =>
      sales.pipe(
        map(({ item, price }): [number, number] => [item, price]),
        reduce(countAndSum),
        map(([item, [count, sum]]) => [item, count, sum]),
      ),
  },
  {
    name: "join",
    title: "an equi-join of two sliding windows",
    streams: ["Ask", "Bid"],
    items: 10_000,
    cql: `Select A.id As ask, B.id As bid, B.price - A.price As spread
          From Ask [Range ${RANGE}] A Join Bid [Range ${RANGE}] B On A.item = B.item`,
    pipeline: ([asks, bids]) =>
      asks.pipe(
        byItem,
        join(bids.pipe(byItem)),
        map(([, [ask, bid]]) => [ask!.id, bid!.id, bid!.price - ask!.price]),
      ),
  },
];

function countAndSum(prices: [price: number, copies: number][]): [[number, number], 1][] {
  let [count, sum] = [0, 0];
  for (const [price, copies] of prices) {
    count += copies;
    sum += price * copies;
  }
  return count === 0 ? [] : [[[count, sum], 1]];
}
