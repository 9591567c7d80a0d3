import type { GraphEdge, PartVertex } from "@millrace/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { layOutByRank } from "../src/features/batch/graph/rank-layout.ts";

/** Each transaction is the list of its operations' keys. Every third operation uses the one before it. */
function graphOf(transactions: number[][], followed: number) {
  const vertices: PartVertex[] = [];
  const edges: GraphEdge[] = [];
  const lastOnKey = new Map<number, number>();
  transactions.forEach((keys, transaction) =>
    keys.forEach((key, index) => {
      const id = vertices.length;
      vertices.push({ id, transaction, table: "t", key: String(key), isFollowed: key === followed } as PartVertex);
      if (lastOnKey.has(key)) edges.push({ from: lastOnKey.get(key)!, to: id, kind: "td" });
      if (index > 0) edges.push({ from: id - 1, to: id, kind: "ld" });
      if (index % 3 === 2) edges.push({ from: id - 1, to: id, kind: "pd" });
      lastOnKey.set(key, id);
    }),
  );
  return { vertices, edges };
}

test("no two vertices share a cell, and edges that order execution point right", () => {
  const transactions = fc.array(fc.array(fc.nat(12), { minLength: 1, maxLength: 5 }), {
    minLength: 1,
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(transactions, fc.nat(20), (keys, followed) => {
      const part = graphOf(keys, followed);
      const cells = layOutByRank(part);
      expect(new Set([...cells.values()].map(({ column, row }) => `${column},${row}`)).size).toBe(part.vertices.length);
      for (const { from, to, kind } of part.edges) {
        if (kind !== "ld") expect(cells.get(to)!.column).toBeGreaterThan(cells.get(from)!.column);
        if (kind === "td") expect(cells.get(to)!.row).toBe(cells.get(from)!.row);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
