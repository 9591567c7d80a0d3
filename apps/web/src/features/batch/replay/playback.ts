import { StepKind, VertexState, type BatchTrace } from "@millrace/shared/batch-trace";

/** Keeps apart steps that ended at once, so that each can be stopped at. */
const INSTANT_US = 1e-4;

/** A trace at one time. */
export interface Frame {
  /** The number of steps that have ended. */
  done: number;
  /** By vertex, and the number of vertices by state. */
  states: Uint8Array;
  counts: number[];
}

/** The number of values in an ascending list that are at most this. */
export function countUpTo(values: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A trace, indexed for moving through it by time. */
export class Playback {
  /** By step, when it takes effect. It rises strictly. */
  readonly atUs: Float64Array;
  /** By step, how many operations that had run it set back to waiting. */
  readonly rolledBack: Int32Array;
  /** The steps that abort a transaction or restart the batch, and those that roll something back. */
  readonly aborts: number[];
  readonly rollbacks: number[];

  constructor(readonly trace: BatchTrace) {
    const { steps, changes } = trace;
    let lastUs = 0;
    this.atUs = Float64Array.from(steps.endUs, (endUs) => (lastUs = Math.max(endUs, lastUs + INSTANT_US)));
    const states = Uint8Array.from(trace.vertices.state);
    this.rolledBack = new Int32Array(steps.kind.length);
    for (let step = 0, change = 0; step < steps.kind.length; step++) {
      for (; change < steps.changesEnd[step]; change++) {
        const [vertex, state] = [changes.vertex[change], changes.state[change]];
        if (states[vertex] >= VertexState.executed && state < VertexState.executed) this.rolledBack[step]++;
        states[vertex] = state;
      }
    }
    const all = [...steps.kind.keys()];
    this.aborts = all.filter((step) => steps.kind[step] === StepKind.abort || steps.kind[step] === StepKind.restart);
    this.rollbacks = all.filter((step) => this.rolledBack[step] > 0);
  }

  get endUs(): number {
    return Math.max(this.trace.durationUs, (this.atUs.at(-1) ?? 0) + INSTANT_US);
  }

  frameAt(timeUs: number): Frame {
    const { vertices, steps, changes } = this.trace;
    const done = countUpTo(this.atUs, timeUs);
    const states = Uint8Array.from(vertices.state);
    for (let change = 0; change < (steps.changesEnd[done - 1] ?? 0); change++)
      states[changes.vertex[change]] = changes.state[change];
    const counts = [0, 0, 0, 0];
    for (const state of states) counts[state]++;
    return { done, states, counts };
  }

  /** The step's own vertex, then those whose state it changed. */
  touchedBy(step: number): number[] {
    const { steps, changes } = this.trace;
    return [steps.vertex[step], ...changes.vertex.slice(steps.changesEnd[step - 1] ?? 0, steps.changesEnd[step])];
  }
}

/** The times to stop at: the start, the end, and each step that touches a vertex that is shown, or with null any. */
export function stopsOf(playbacks: readonly Playback[], shown: ReadonlySet<number> | null): Float64Array {
  const times = playbacks.flatMap((playback) =>
    [...playback.atUs].filter((_, step) => !shown || playback.touchedBy(step).some((id) => shown.has(id))),
  );
  return Float64Array.from(new Set([0, ...times, Math.max(0, ...playbacks.map(({ endUs }) => endUs))])).sort();
}

export interface Landmark {
  timeUs: number;
  vertex: number;
  transaction: number;
}

/** The nearest abort or rollback after a time, or before it, in any of the playbacks. */
export function findLandmark(
  playbacks: readonly Playback[],
  kind: "aborts" | "rollbacks",
  timeUs: number,
  direction: 1 | -1,
): Landmark | undefined {
  const found = playbacks.flatMap(({ atUs, trace, [kind]: steps }) => {
    const step = direction > 0 ? steps.find((at) => atUs[at] > timeUs) : steps.findLast((at) => atUs[at] < timeUs);
    if (step === undefined) return [];
    const vertex = trace.steps.vertex[step];
    return [{ timeUs: atUs[step], vertex, transaction: trace.vertices.transaction[vertex] }];
  });
  return found.sort((a, b) => direction * (a.timeUs - b.timeUs)).at(0);
}
