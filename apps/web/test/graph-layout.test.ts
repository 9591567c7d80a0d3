import type { BatchGraph, GraphEdge, GraphVertex } from "@millrace/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_SHOWN_VERTICES, selectPart, type Focus } from "../src/features/batch/graph-part.ts";
import { layOutByRank } from "../src/features/batch/rank-layout.ts";

/** Each transaction is the list of its operations' keys. Every third operation uses the one before it. */
function graphOf(transactions: number[][]): BatchGraph {
  const vertices: GraphVertex[] = [];
  const edges: GraphEdge[] = [];
  const lastOnKey = new Map<number, number>();
  transactions.forEach((keys, transaction) =>
    keys.forEach((key, index) => {
      const id = vertices.length;
      vertices.push({ id, transaction, table: "t", key: String(key) } as GraphVertex);
      if (lastOnKey.has(key)) edges.push({ from: lastOnKey.get(key)!, to: id, kind: "td" });
      if (index > 0) edges.push({ from: id - 1, to: id, kind: "ld" });
      if (index % 3 === 2) edges.push({ from: id - 1, to: id, kind: "pd" });
      lastOnKey.set(key, id);
    }),
  );
  return { vertices, edges, transactions, criticalPath: [] } as unknown as BatchGraph;
}

const KEY_ZERO: Focus = { kind: "key", table: "t", key: "0" };

test("no two vertices share a cell, and edges that order execution point right", () => {
  const transactions = fc.array(fc.array(fc.nat(12), { minLength: 1, maxLength: 5 }), {
    minLength: 1,
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(
      transactions,
      fc.constantFrom<Focus>(KEY_ZERO, { kind: "transactions" }),
      fc.nat(10),
      (keys, focus, start) => {
        const part = selectPart(graphOf(keys), focus, start, 15, start % 2 === 0);
        const cells = layOutByRank(part);
        expect(new Set([...cells.values()].map(({ column, row }) => `${column},${row}`)).size).toBe(
          part.vertices.length,
        );
        for (const { from, to, kind } of part.edges) {
          if (kind !== "ld") expect(cells.get(to)!.column).toBeGreaterThan(cells.get(from)!.column);
          if (kind === "td") expect(cells.get(to)!.row).toBe(cells.get(from)!.row);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("a key's operations come with the rest of their transactions", () => {
  const part = selectPart(graphOf([[0, 1], [2, 3], [3, 0], [0, 4], [0]]), KEY_ZERO, 1, 2, false);
  expect(part.vertices.map(({ id }) => id)).toEqual([4, 5, 6, 7]);
  expect(part).toMatchObject({ focused: new Set([5, 6]), from: 1, to: 3, total: 4, capped: false });
});

test("a long transaction is shortened to the followed operation and those nearest it", () => {
  const part = selectPart(graphOf([[1, 2, 3, 4, 5, 6, 0, 7, 8]]), KEY_ZERO, 0, 10, false);
  expect(part.vertices.map(({ key }) => key)).toEqual(["1", "6", "0", "7"]);
  expect(part.shortened).toBe(true);
});

test("a huge transaction is cut short, but not at the cost of the key being followed", () => {
  const part = selectPart(
    graphOf([[...Array.from({ length: 40_000 }, (_, index) => index + 1), 0]]),
    KEY_ZERO,
    0,
    10,
    true,
  );
  expect(part.capped).toBe(true);
  expect(part.vertices).toHaveLength(MAX_SHOWN_VERTICES);
  expect(part.vertices.at(-1)!.key).toBe("0");
});
