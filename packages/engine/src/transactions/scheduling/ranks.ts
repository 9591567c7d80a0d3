import { Header, NONE, type Graph, type Precedence } from "../graph/graph.ts";

export function rankUnits({ count, start, parents }: Precedence, rank: Int32Array): Int32Array {
  for (let unit = 0; unit < count; unit++) {
    let own = 0;
    for (let edge = start[unit]; edge < start[unit + 1]; edge++) {
      if (parents[edge] !== NONE && rank[parents[edge]] >= own) own = rank[parents[edge]] + 1;
    }
    rank[unit] = own;
  }
  return rank;
}

/** Sorts the units by rank and cuts each rank into chunks of the batch's grain. */
export function chunkByRank(graph: Graph, count: number, rank: Int32Array): void {
  const { ranked, chunkStart, chunkGate, header } = graph;
  let ranks = 0;
  for (let unit = 0; unit < count; unit++) if (rank[unit] >= ranks) ranks = rank[unit] + 1;
  const rankEnd = new Int32Array(ranks + 1);
  for (let unit = 0; unit < count; unit++) rankEnd[rank[unit] + 1]++;
  for (let at = 1; at < ranks; at++) rankEnd[at] += rankEnd[at - 1];
  for (let unit = 0; unit < count; unit++) ranked[rankEnd[rank[unit]]++] = unit;

  const grain = header[Header.grain];
  let chunks = 0;
  let lastWasNarrow = false;
  for (let at = 0, begin = 0; at < ranks; begin = rankEnd[at++]) {
    const width = rankEnd[at] - begin;
    // A run of ranks too narrow to share is one chunk, or a long chain would cost a hand-over at every link.
    const isNarrow = width <= Math.max(1, grain / 8);
    const step = isNarrow ? width : Math.min(grain, Math.ceil(width / 2));
    for (let unit = begin; unit < rankEnd[at] && !(isNarrow && lastWasNarrow); unit += step) {
      chunkStart[chunks] = unit;
      chunkGate[chunks++] = begin;
    }
    lastWasNarrow = isNarrow;
  }
  chunkStart[chunks] = count;
  header[Header.chunks] = chunks;
}
