import { expect, test } from "vitest";
import { endAtLine, partOf } from "../src/features/topology/plan-parts.ts";

const node = (id, kind, line = 1) => ({ id, kind, label: id, location: { file: "job.cql", line, column: 1 } });
const chain = (...ids) => ids.slice(1).map((to, at) => ({ from: ids[at], to, kind: "stream" }));

const topology = {
  nodes: [
    node("S", "source"),
    node("window", "window"),
    node("sum", "aggregate"),
    node("b", "output", 9),
    node("a", "output", 4),
    node("c", "output", 12),
  ],
  edges: [...chain("S", "window", "sum", "a"), ...chain("window", "b"), ...chain("S", "c")],
};

test("a query's part of the plan is what leads to it, with how many others share each node", () => {
  const { nodes, edges, sharers } = partOf(topology, "a");
  expect(nodes.map(({ id }) => [id, sharers.get(id)])).toEqual([
    ["S", 2],
    ["window", 1],
    ["sum", 0],
    ["a", 0],
  ]);
  expect(edges).toEqual(chain("S", "window", "sum", "a"));
});

test("a line belongs to the last query that starts on it or before", () => {
  expect([1, 4, 8, 9, 50].map((line) => endAtLine(topology, line))).toEqual(["a", "a", "a", "b", "c"]);
});
