import { Header } from "../graph/graph.ts";
import type { Exploration } from "./parts.ts";
import { chunkByRank } from "./ranks.ts";

/** Rank by rank: threads share out the chunks of one rank, and none starts on the next until all are done. */
export const bfs: Exploration = {
  needsEveryThread: false,

  prepare(graph, units, rank): void {
    chunkByRank(graph, units.count, rank());
  },

  explore({ graph, waiter }, _units, runner): void {
    const { header, ranked, chunkStart, chunkGate } = graph;
    for (let chunk; (chunk = Atomics.add(header, Header.cursor, 1)) < header[Header.chunks];) {
      for (let done; (done = Atomics.load(header, Header.done)) < chunkGate[chunk];) {
        waiter.untilChanged(header, Header.done, done);
      }
      const end = chunkStart[chunk + 1];
      for (let at = chunkStart[chunk]; at < end; at++) runner.run(ranked[at]);
      Atomics.add(header, Header.done, end - chunkStart[chunk]);
    }
  },
};
