import { StepKind } from "@millrace/shared/batch-trace";
import { countOf } from "../../../common/format.ts";
import { transactionNumber } from "../names.ts";
import type { Playback } from "./playback.ts";

export function describeStep({ trace, rolledBack }: Playback, step: number): string {
  const { steps, vertices, labels, sweep } = trace;
  const vertex = steps.vertex[step];
  const transaction = transactionNumber(vertices.transaction[vertex]);
  const operation = `${labels[vertices.label[vertex]]} of ${transaction}`;
  const deeds: Record<number, string> = {
    [StepKind.executed]: `executed ${operation}`,
    [StepKind.failed]: `ran ${operation}, which failed`,
    [StepKind.withheld]: `passed over ${operation}`,
    [StepKind.redone]: `redid ${operation}`,
    [StepKind.failedOnRedo]: `redid ${operation}, which failed`,
    [StepKind.abort]: `aborted ${transaction} and withdrew its writes`,
    [StepKind.revoke]: `took back the abort of ${transaction}, whose failure didn't recur`,
    [StepKind.restart]: "threw the pass away, to run the batch serially",
  };
  const isInSweep = sweep !== null && steps.startUs[step] >= sweep.startUs && steps.endUs[step] <= sweep.endUs;
  const thread = `${isInSweep ? "In the repair sweep, thread" : "Thread"} ${steps.thread[step] + 1}`;
  const effect = rolledBack[step] > 0 ? ` That rolled back ${countOf(rolledBack[step], "operation")}.` : "";
  return `${thread} ${deeds[steps.kind[step]]}.${effect}`;
}
