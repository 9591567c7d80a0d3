import { runOnEnd } from "../../query/periods.ts";
import { Inlet } from "./inlet.ts";
import { KernelOperator } from "./kernel-operator.ts";
import type { Vertex } from "./planning/shared-plan.ts";
import type { Producer } from "./producer.ts";

/*
 * Where each operator stops once the input has ended.
 *
 * Time stops at the job's latest timestamp, but a report over a Slide window runs on until each element has left the
 * window, and so does whatever reads that report. Those that yield a stream stop at their own end. The operators below
 * them may be shared, so they go as far as their farthest reader, and are closed when no reader is left.
 *
 * An end depends on a stream's last timestamp, so until that stream has closed it is only a lower bound.
 */

type End = KernelOperator["end"];

/** The producers come in their places' order. Without `runsOn`, no window is reported that time hasn't reached. */
export function settleEnds(producers: ReadonlyMap<Vertex, Producer>, latest: number, runsOn: boolean): void {
  const own = new Map<Vertex, End>();
  for (const [vertex, producer] of producers) {
    const { node, inputs, clocks } = vertex;
    const ends = inputs.map((input) => own.get(input) as End);
    if (producer instanceof Inlet) ends.push({ time: producer.latest, isCertain: producer.isClosed });
    if (node.kind === "report" && runsOn) {
      node.runsOn.forEach((runOn, at) => {
        const { lastTime, isClosed } = producers.get(clocks[at]) as Producer;
        ends.push({ time: lastTime >= producer.startTime ? runOnEnd(runOn, lastTime) : latest, isCertain: isClosed });
      });
    }
    own.set(vertex, {
      time: Math.max(latest, ...ends.map(({ time }) => time)),
      isCertain: ends.every(({ isCertain }) => isCertain),
    });
  }
  for (const [vertex, operator] of [...producers].reverse()) {
    if (!(operator instanceof KernelOperator)) continue;
    const { kind, yields } = vertex.node;
    const farthest = Math.max(latest, ...operator.readers.map(({ end }) => end.time));
    operator.end =
      kind === "report" || yields === "stream" ? (own.get(vertex) as End) : { time: farthest, isCertain: false };
  }
}

/** Closes the operators that nothing reads any more. */
export function closeUnread(producers: ReadonlyMap<Vertex, Producer>, nowMs: number): void {
  const watched = new Set<Vertex>();
  for (const [vertex, producer] of [...producers].reverse()) {
    if (producer.outputs.length === 0 && !watched.has(vertex)) producer.close(nowMs);
    if (!producer.isClosed) for (const clock of vertex.clocks) watched.add(clock);
  }
}
