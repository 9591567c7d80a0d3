import { Header, NONE, type Graph, type Precedence } from "../graph/graph.ts";
import type { Exploration, Lane, UnitRunner } from "./parts.ts";

/*
 * Non-structured exploration. A shared cursor moves through the units in serial order. A unit whose parents are done
 * runs at once; any other signs up with an unfinished parent, and the thread that finishes that parent releases it.
 * No thread ever waits for a particular unit, and nothing runs ahead of the cursor, which keeps speculation short.
 *
 * A unit's flag is FINISHED, or heads its list of waiting units (as unit + 1; 0 ends the list).
 */
const FINISHED = -1;

export const signal: Exploration = {
  needsEveryThread: false,

  prepare(graph, units): void {
    graph.flags.fill(0, 0, units.count);
    graph.queue.fill(NONE, 0, units.count);
  },

  explore(lane, units, runner): void {
    new Explorer(lane, units, runner).explore();
  },
};

class Explorer {
  private readonly graph: Graph;
  /** Units that this thread has finished but not yet added to the shared count. */
  private finished = 0;

  constructor(
    private readonly lane: Lane,
    private readonly units: Precedence,
    private readonly runner: UnitRunner,
  ) {
    this.graph = lane.graph;
  }

  explore(): void {
    const { header } = this.graph;
    const { count } = this.units;
    const grain = header[Header.grain];
    for (let from; (from = Atomics.add(header, Header.cursor, grain)) < count; this.runQueued()) {
      this.runRange(from, Math.min(from + grain, count));
    }
    for (;;) {
      const events = Atomics.load(header, Header.queueEvents);
      this.runQueued();
      const done = Atomics.add(header, Header.done, this.finished) + this.finished;
      this.finished = 0;
      if (done === count) break;
      this.lane.waiter.untilChanged(header, Header.queueEvents, events);
    }
    Atomics.add(header, Header.queueEvents, 1);
    Atomics.notify(header, Header.queueEvents);
  }

  private runRange(from: number, to: number): void {
    // This thread has itself run the units from here up to the current one, so their flags need no look.
    let ownFrom = from;
    for (let unit = from; unit < to; unit++) {
      if (this.isReady(unit, this.units.start[unit], ownFrom)) this.runAndRelease(unit);
      else ownFrom = unit + 1;
    }
  }

  /** If not, the unit now waits on one of its parents. */
  private isReady(unit: number, firstEdge: number, ownFrom: number): boolean {
    const { flags, nextWaiter, resumeAt } = this.graph;
    const { start, parents } = this.units;
    for (let edge = firstEdge, end = start[unit + 1]; edge < end; edge++) {
      const parent = parents[edge];
      if (parent === NONE || parent >= ownFrom) continue;
      for (let head; (head = Atomics.load(flags, parent)) !== FINISHED;) {
        nextWaiter[unit] = head;
        resumeAt[unit] = edge + 1;
        if (Atomics.compareExchange(flags, parent, head, unit + 1) === head) return false;
      }
    }
    return true;
  }

  /** Goes on with one released child itself, and offers the others to any thread. */
  private runAndRelease(first: number): void {
    const { flags, nextWaiter, resumeAt } = this.graph;
    for (let unit = first; unit !== NONE;) {
      this.runner.run(unit);
      this.finished++;
      let waiting = Atomics.exchange(flags, unit, FINISHED);
      unit = NONE;
      while (waiting !== 0) {
        const child = waiting - 1;
        waiting = nextWaiter[child];
        if (!this.isReady(child, resumeAt[child], child)) continue;
        if (unit !== NONE) this.enqueue(unit);
        unit = child;
      }
    }
  }

  private enqueue(unit: number): void {
    const { header, queue } = this.graph;
    Atomics.store(queue, Atomics.add(header, Header.queueTail, 1), unit);
    Atomics.add(header, Header.queueEvents, 1);
  }

  private runQueued(): void {
    const { header, queue } = this.graph;
    for (let head; (head = Atomics.load(header, Header.queueHead)) < Atomics.load(header, Header.queueTail);) {
      if (Atomics.compareExchange(header, Header.queueHead, head, head + 1) !== head) continue;
      // The place is claimed a moment before it is filled.
      if (Atomics.load(queue, head) === NONE) this.lane.waiter.untilChanged(queue, head, NONE);
      this.runAndRelease(Atomics.load(queue, head));
    }
  }
}
