import { SATURATED_LOAD, type Bottleneck, type NodeFlow } from "@millrace/shared";

/*
 * A full queue says that something after it is slow, and not what. All operators take turns on one thread, so a job is
 * held back in one of three ways:
 *
 *   1. The thread never rests, and input is waiting. The cause is whatever takes the most of its time.
 *   2. The thread rests while a node with a full queue waits for the outside. That node is the cause, since a node whose
 *      own output is full counts as blocked, and not as waiting.
 *   3. The thread rests and a source is blocked, with nobody waiting: a merge needs another stream's time to catch up.
 *
 * The first two are weighed together. A waiting node is charged only with the time in which the thread rested, so an
 * invoke operator whose replies lie unread behind a slow map isn't blamed for it.
 */

const MOSTLY = 0.5;
/** A queue that holds its producer back still has room just after each batch that is taken from it. */
const OFTEN = 0.2;
/** Making an operator that takes less than this free would hardly be felt. */
const STANDS_OUT = 0.15;

export interface Suspect {
  readonly flow: NodeFlow;
  /** The time in which it waited with a full queue. */
  readonly fullShare: number;
  /** Null unless the outside sets its time. */
  readonly watermark: number | null;
}

export interface ThreadUse {
  readonly load: number;
  readonly operatorsShare: number;
  readonly keptUpShare: number;
}

export function findBottleneck(suspects: readonly Suspect[], thread: ThreadUse): Bottleneck | null {
  const { load, operatorsShare, keptUpShare } = thread;
  const waiting = suspects.filter(({ flow, fullShare }) => flow.waitingShare >= MOSTLY && fullShare >= OFTEN);
  const isSaturated = load >= SATURATED_LOAD && keptUpShare < MOSTLY;
  if (waiting.length === 0 && !isSaturated) return keptUpShare < MOSTLY ? laggard(suspects) : null;

  const overhead = Math.max(0, load - operatorsShare);
  if (waiting.length === 0 && overhead > operatorsShare) return { nodeIds: [], cause: "overhead", share: overhead };
  // Sending calls and rows, and reading the answers, happens between the operators' steps.
  const waitedBy = (suspect: Suspect): number =>
    waiting.includes(suspect) ? suspect.flow.waitingShare * (1 - load + overhead) : 0;
  const chargeOf = (suspect: Suspect): number => (suspect.flow.busyShare ?? 0) + waitedBy(suspect);
  const most = Math.max(...suspects.map(chargeOf));
  if (waiting.length === 0 && most < STANDS_OUT) return { nodeIds: [], cause: "spread", share: most };
  const culprits = suspects.filter((suspect) => chargeOf(suspect) === most);
  const nodeIds = culprits.map(({ flow }) => flow.id);
  const { busyShare, waitingShare } = culprits[0].flow;
  return waitedBy(culprits[0]) > (busyShare ?? 0)
    ? { nodeIds, cause: "waiting", share: waitingShare }
    : { nodeIds, cause: "busy", share: busyShare ?? 0 };
}

/** Of equals it takes the first, which is the furthest upstream. */
function laggard(suspects: readonly Suspect[]): Bottleneck | null {
  const open = suspects.filter((each): each is Suspect & { watermark: number } => (each.watermark ?? NaN) < Infinity);
  const blocked = open.filter(({ flow }) => flow.blockedShare >= MOSTLY);
  const earliest = Math.min(...open.map(({ watermark }) => watermark));
  const last = open.find((suspect) => suspect.watermark === earliest && !blocked.includes(suspect));
  if (!last || blocked.length === 0) return null;
  const share = Math.max(...blocked.map(({ flow }) => flow.blockedShare));
  return { nodeIds: [last.flow.id], cause: "watermark", share };
}
