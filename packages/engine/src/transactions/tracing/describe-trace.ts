import { StepKind, VertexState, type BatchTrace, type ReplaySettings } from "@millrace/shared";
import { NONE } from "../graph/graph.ts";
import type { IndexedGraph } from "../retention/select-part.ts";
import { readSteps } from "./read-steps.ts";
import { findRollbacks } from "./rollbacks.ts";
import { Logged, type LogEntry } from "./trace-log.ts";
import { VertexStates } from "./vertex-states.ts";

export interface Recording {
  readonly entries: readonly LogEntry[];
  readonly startMs: number;
  readonly endMs: number;
}

/** Turns a replay's log into the changes of state that each of its steps made in the batch's graph. */
export function describeTrace(graph: IndexedGraph, recording: Recording): Omit<BatchTrace, keyof ReplaySettings> {
  const { index, settled } = graph;
  const microsOf = (atMs: number): number => Math.round(1e5 * (atMs - recording.startMs)) / 100;
  const steps = readSteps(graph, recording.entries);
  const rollbacks = findRollbacks(index, steps);
  const states = new VertexStates(index);
  const initial = Array.from(states.state);
  const changes: BatchTrace["changes"] = { vertex: [], state: [] };
  const changesEnd = steps.map((step, at) => {
    for (const id of states.apply(step, rollbacks.get(at) ?? [])) {
      changes.vertex.push(id);
      changes.state.push(states.state[id]);
    }
    return changes.vertex.length;
  });
  const hasRun = new Uint8Array(initial.length);
  const kind = steps.map(({ kind, id }) => {
    if (kind > StepKind.failed) return kind;
    const isRedo = hasRun[id] === 1;
    hasRun[id] = 1;
    return !isRedo ? kind : kind === StepKind.failed ? StepKind.failedOnRedo : StepKind.redone;
  });
  const sweep = recording.entries.find((entry) => entry.kind === Logged.sweep);
  const { failedAt } = settled.attempts.graph;
  const transaction = initial.map((_, id) => index.transactionOf(id));
  const { labels, label } = labelsOf(graph);
  return {
    durationUs: microsOf(recording.endMs),
    sweep: sweep ? { startUs: microsOf(sweep.startMs), endUs: microsOf(sweep.endMs) } : null,
    redone: kind.filter((kind) => kind === StepKind.redone || kind === StepKind.failedOnRedo).length,
    isFaithful: states.state.every(
      (state, id) => state === (failedAt[transaction[id]] === NONE ? VertexState.executed : VertexState.aborted),
    ),
    vertices: { transaction, label, state: initial },
    labels,
    steps: {
      kind,
      vertex: steps.map(({ id }) => id),
      thread: steps.map(({ thread }) => thread),
      startUs: steps.map(({ startMs }) => microsOf(startMs)),
      endUs: steps.map(({ endMs }) => microsOf(endMs)),
      changesEnd,
    },
    changes,
  };
}

function labelsOf({ settled, index }: IndexedGraph): { labels: string[]; label: number[] } {
  const { site, item } = settled.attempts.graph;
  const numbers = new Map<string, number>();
  const label = Array.from(index.vertices, (vertex) => {
    const text = settled.sites.label(site[vertex], item[vertex]);
    const number = numbers.get(text) ?? numbers.size;
    numbers.set(text, number);
    return number;
  });
  return { labels: [...numbers.keys()], label };
}
