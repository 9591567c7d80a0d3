import { StepKind } from "@millrace/shared";
import { NONE } from "../graph/graph.ts";
import type { IndexedGraph } from "../retention/select-part.ts";
import { Logged, type LogEntry } from "./trace-log.ts";

/** A logged event in the terms of the batch's graph. A redo is not yet told from a first run. */
export interface Step extends Pick<LogEntry, "thread" | "startMs" | "endMs"> {
  readonly kind: number;
  readonly id: number;
  /** For a run on a graph, its attempt and the one whose version it read. Otherwise NONE. */
  readonly attempt: number;
  readonly input: number;
}

const KINDS: Record<number, number | undefined> = {
  [Logged.ran]: StepKind.executed,
  [Logged.failed]: StepKind.failed,
  [Logged.withheld]: StepKind.withheld,
  [Logged.abort]: StepKind.abort,
  [Logged.revoke]: StepKind.revoke,
};

export function isRun({ kind }: Step): boolean {
  return kind <= StepKind.withheld;
}

export function readSteps(graph: IndexedGraph, entries: readonly LogEntry[]): Step[] {
  const steps = entries.flatMap(({ kind: logged, details: [vertex, attempt, input], ...timing }): Step[] => {
    const kind = KINDS[logged];
    const id = graph.index.idOf[vertex];
    return kind === undefined || !(id >= 0) ? [] : [{ ...timing, kind, id, attempt, input }];
  });
  // The serial loop runs alone, or after a pass that was thrown away.
  const startMs = entries.find(({ kind }) => kind === Logged.serial)?.startMs;
  if (startMs === undefined) return steps;
  const serial = entries.filter(({ kind }) => kind >= Logged.ranSerially);
  const failed = steps.find(({ kind }) => kind === StepKind.failed) ?? steps.at(-1);
  if (failed) steps.push(instant(StepKind.restart, failed.id, startMs));
  return steps.concat(readSerial(graph, serial, startMs));
}

function instant(kind: number, id: number, atMs: number): Step {
  return { kind, id, thread: 0, startMs: atMs, endMs: atMs, attempt: NONE, input: NONE };
}

/** The serial loop says nothing of what it passes over: the items of a skipped list, and an expiry that isn't due. */
function readSerial({ settled, index }: IndexedGraph, entries: readonly LogEntry[], startMs: number): Step[] {
  const { site, item } = settled.attempts.graph;
  const nameOf = (site: number, item: number): string => settled.sites.label(site, item) + `@${site}`;
  const steps: Step[] = [];
  let at = 0;
  for (let transaction = 0; transaction < settled.batch.length; transaction++) {
    const ids = index.idsOf(transaction);
    const byName = new Map(ids.map((id) => [nameOf(site[index.vertices[id]], item[index.vertices[id]]), id]));
    let next = index.firstId[transaction];
    if (ids.length > 0 && entries.at(at)?.details[0] !== transaction) {
      steps.push(instant(StepKind.abort, next, steps.at(-1)?.endMs ?? startMs));
    }
    for (; entries.at(at)?.details[0] === transaction; at++) {
      const { kind, startMs, endMs, details } = entries[at];
      const id = byName.get(nameOf(details[1], details[2]));
      if (id === undefined) continue;
      for (; next < id; next++) steps.push(instant(StepKind.executed, next, startMs));
      next = id + 1;
      const hasFailed = kind === Logged.failedSerially;
      steps.push({ ...instant(hasFailed ? StepKind.failed : StepKind.executed, id, startMs), endMs });
      if (hasFailed) steps.push(instant(StepKind.abort, id, endMs));
    }
  }
  return steps;
}
