import { groupBy, groupByOperators, join, map, type IStreamBuilder } from "@tanstack/db-ivm";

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

const { count, sum } = groupByOperators;
const byItem = map((trade: Trade): [number, Trade] => [trade.item, trade]);

export const CASES: readonly Case[] = [
  {
    name: "aggregate",
    title: "a count and a sum for each key of a sliding window",
    streams: ["Sale"],
    items: 1000,
    cql: `Select item, Count(*) As sales, Sum(price) As total From Sale [Range ${RANGE}] Group By item`,
    pipeline: ([sales]) =>
      sales.pipe(
        groupBy(({ item }) => ({ item }), { sales: count(), total: sum((sale: Trade) => sale.price) }),
        map(([, { item, sales, total }]) => [item, sales, total]),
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
