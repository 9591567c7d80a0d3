import type { BatchRecord, Decision, FixedStrategy } from "@millrace/shared";
import { formatNumber, formatShare } from "../../common/format.ts";

const WORDS: Record<string, string> = {
  serial: "runs the transactions one after another on one thread, and builds no graph",
  tstream: "runs each key's operations as a chain, and redoes the whole batch serially after any abort",
  sstore: "gives each thread a partition of the keys, and locks partitions in timestamp order",
  bfs: "rank by rank",
  dfs: "in shares dealt out to the threads beforehand",
  signal: "on any free thread as soon as their parents are done",
  op: "runs single operations",
  chain: "runs whole chains of a key's operations",
  eager: "repairs an abort at once",
  lazy: "repairs aborts after the pass",
};

export function describeStrategy(strategy: FixedStrategy): string {
  const [exploration, unit, aborts] = strategy.split("/").map((part) => WORDS[part]);
  return strategy.includes("/")
    ? `${strategy} ${unit} ${exploration}, and ${aborts}.`
    : `${strategy} ${WORDS[strategy]}.`;
}

function describeInputs({ operationCostUs, abortRatio, maxSpeedup }: Decision["inputs"]): string {
  const measured = [
    operationCostUs !== null && `${formatNumber(operationCostUs)} µs an operation`,
    abortRatio !== null && `${formatShare(abortRatio)} of transactions aborting`,
    maxSpeedup !== null && `a graph that allows ${formatNumber(maxSpeedup)}×`,
  ].filter((text) => text !== false);
  if (measured.length === 0) return "It had measured nothing yet.";
  return `On earlier batches it had measured ${new Intl.ListFormat("en-GB").format(measured)}.`;
}

/** Why a batch ran under its strategy. */
export function explainChoice({ strategy, decision }: Pick<BatchRecord, "strategy" | "decision">): string {
  if (decision === null) return `The run's settings named ${strategy}, so the scheduler had nothing to choose.`;
  const lead = decision.trial
    ? "This batch was one of adaptive's short trials of a strategy other than its favourite."
    : "Adaptive switches only to a strategy that a trial has shown to be clearly quicker.";
  return `${lead} ${decision.reason}. ${describeInputs(decision.inputs)}`;
}
