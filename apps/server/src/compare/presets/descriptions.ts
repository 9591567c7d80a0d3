import type { PresetDescription, PresetName } from "@millrace/shared";

const MORPHSTREAM = "MorphStream: Scalable Processing of Transactions over Streams";
const INVOCATION = "Efficient Invocation of Transaction Sequences Triggered by Data Streams";

export const PRESETS: Readonly<Record<PresetName, PresetDescription>> = {
  phases: {
    name: "phases",
    title: "The four-phase ledger",
    summary:
      "adaptive, tstream and sstore on a ledger that goes from deposits alone through skew and transfers to aborts.",
    claim: "Adaptive scheduling leads by up to 1.27 times in the first phase, and by 2.2 to 3.4 times as aborts rise.",
    paper: MORPHSTREAM,
  },
  strategies: {
    name: "strategies",
    title: "Strategies against skew, aborts and cost",
    summary: "Every strategy on the ledger, as the keys' skew, the share of aborts and the work of a function rise.",
    claim: "No one way to explore, group and abort suits every workload, so the scheduler should choose as it goes.",
    paper: MORPHSTREAM,
  },
  schemes: {
    name: "schemes",
    title: "Schemes against arrival interval",
    summary:
      "stsi, atsi and opatsi look up rows in SQLite over a simulated round trip of 5 ms, as events come further apart.",
    claim:
      "At full speed ATSI has 35 times the throughput of STSI, and OPATSI keeps up with it. The gap closes at about 6 ms, the time of one call.",
    paper: INVOCATION,
  },
  queues: {
    name: "queues",
    title: "Reorder queues against N",
    summary: "N calls of 10 or 11 ms, of which the first ends last, so that all other results wait in the queue.",
    claim:
      "A hash table is quickest and a list searched from its tail is close. A list searched from its head falls behind as N grows.",
    paper: INVOCATION,
  },
  bursts: {
    name: "bursts",
    title: "Operator schedulers under bursts",
    summary: "Two queries get log lines faster than they can take them. The smallest peak of queue memory wins.",
    claim: "Chain scheduling needs the least memory, but can starve an operator and answer late during a burst.",
    paper: "Data Stream Management System, slides on STREAM and CQL",
  },
};
