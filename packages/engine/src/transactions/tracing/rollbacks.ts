import { StepKind } from "@millrace/shared";
import { NONE } from "../graph/graph.ts";
import type { GraphIndex } from "../retention/graph-index.ts";
import { isRun, type Step } from "./read-steps.ts";

const NEVER = 2 ** 31 - 1;

/**
 * The engine has no rollback to log: it withdraws a version, and later redoes what had read it. So a run that was
 * redone counts as rolled back from the step that withdrew what it had read or used, directly or through other runs.
 * Returns the vertices that each such step rolled back.
 */
export function findRollbacks(index: GraphIndex, steps: readonly Step[]): Map<number, number[]> {
  const { redoneAt, abortedAt } = lookAhead(index, steps);
  const rollbacks = new Map<number, number[]>();
  const rolledBackAt = new Int32Array(steps.length).fill(NEVER);
  const stepOfAttempt = new Map<number, number>();
  const latestRun = new Int32Array(index.vertices.length).fill(NONE);
  steps.forEach((step, at) => {
    if (!isRun(step) || step.attempt === NONE) return;
    stepOfAttempt.set(step.attempt, at);
    latestRun[step.id] = at;
    if (redoneAt[at] === NEVER) return;
    const input = stepOfAttempt.get(step.input);
    const used = index.edgesTo(step.id).filter(({ kind, from }) => kind === "pd" && latestRun[from] !== NONE);
    const causes = used.map(({ from }) => rolledBackAt[latestRun[from]]);
    if (input !== undefined) causes.push(abortedAt[input], rolledBackAt[input], redoneAt[input]);
    const cause = causes.reduce((first, other) => (other > at && other < first ? other : first), redoneAt[at]);
    rolledBackAt[at] = cause;
    if (cause === redoneAt[at]) return;
    if (rollbacks.get(cause)?.push(step.id) === undefined) rollbacks.set(cause, [step.id]);
  });
  return rollbacks;
}

/** By step, the next run of its vertex and the next abort of its transaction. A restart takes back everything itself. */
function lookAhead(index: GraphIndex, steps: readonly Step[]): { redoneAt: Int32Array; abortedAt: Int32Array } {
  const [redoneAt, abortedAt] = [new Int32Array(steps.length), new Int32Array(steps.length)];
  const nextRun = new Int32Array(index.vertices.length).fill(NEVER);
  const nextAbort = new Int32Array(index.firstId.length).fill(NEVER);
  for (let at = steps.length - 1; at >= 0; at--) {
    const { kind, id } = steps[at];
    redoneAt[at] = nextRun[id];
    abortedAt[at] = nextAbort[index.transactionOf(id)];
    if (isRun(steps[at])) nextRun[id] = at;
    if (kind === StepKind.abort) nextAbort[index.transactionOf(id)] = at;
    if (kind === StepKind.restart) nextRun.fill(NEVER);
  }
  return { redoneAt, abortedAt };
}
