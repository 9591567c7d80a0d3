import type { StreamName } from "./nexmark-files.ts";

/** A query that both examples/nexmark/job.cql and a script in flink/ have under this name. */
export interface Case {
  readonly name: string;
  readonly title: string;
  readonly streams: readonly StreamName[];
  /** Of all three kinds. A query that reads no bids gets more, to have enough rows. */
  readonly events: number;
  /** Then Flink's first column is the window's end, which is the timestamp of Millrace's row. */
  readonly isWindowed: boolean;
}

/** A folder with a CSV file for each of a query's streams. */
export interface Files {
  readonly folder: string;
  /** The rows of all of them. */
  readonly length: number;
}

export const CASES: readonly Case[] = [
  { name: "q2", title: "a filter", streams: ["Bid"], events: 2e6, isWindowed: false },
  { name: "q3", title: "a join", streams: ["Person", "Auction"], events: 20e6, isWindowed: false },
  { name: "q4", title: "a join and two aggregates", streams: ["Auction", "Bid"], events: 2e6, isWindowed: false },
  { name: "q5", title: "the top count of a hopping window", streams: ["Bid"], events: 2e6, isWindowed: true },
  { name: "q7", title: "the top row of a tumbling window", streams: ["Bid"], events: 2e6, isWindowed: true },
  {
    name: "q8",
    title: "a join within tumbling windows",
    streams: ["Person", "Auction"],
    events: 20e6,
    isWindowed: true,
  },
];
