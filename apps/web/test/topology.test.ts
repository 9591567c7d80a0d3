import { expect, test } from "vitest";
import { growthOf } from "../src/features/health/glances.ts";
import { layOut, neighbourOf } from "../src/features/topology/layout.ts";
import { partOf, planWith, withSinks } from "../src/features/topology/plan-parts.ts";

const node = (id, kind) => ({ id, kind, label: id, location: null });
const chain = (...ids) => ids.slice(1).map((to, at) => ({ from: ids[at], to, kind: "stream" }));

const topology = withSinks(
  {
    nodes: [
      node("S", "source"),
      node("window", "window"),
      node("sum", "aggregate"),
      node("a", "output"),
      node("b", "output"),
    ],
    edges: [...chain("S", "window", "sum", "a"), ...chain("window", "b")],
  },
  [{ name: "file", output: "b" }],
);

test("the whole plan says which operators several queries share", () => {
  expect(Object.fromEntries(partOf(topology, null).sharers)).toEqual({ window: 1, sum: 0 });
});

test("a node is shown in the plan at hand if that has it, and else in one that does", () => {
  expect(["window", "sum", "sink-file"].map((id) => planWith(topology, id, "a"))).toEqual(["a", "a", "b"]);
  expect(planWith(topology, "sum", null)).toBeNull();
});

test.each(["across", "down"])("laid out %s, nodes keep apart and the arrow keys reach them all", (direction) => {
  const nodes = topology.nodes.map(({ id }) => ({ id, width: 170, height: 57 }));
  const { places } = layOut({ direction, nodes, edges: topology.edges });
  const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < 170 && Math.abs(a.y - b.y) < 57;
  expect(places.filter((a) => places.some((b) => overlap(a, b)))).toEqual([]);
  const reached = new Set([places[0]]);
  for (const from of reached)
    for (const key of ["Left", "Right", "Up", "Down"]) reached.add(neighbourOf(places, from, `Arrow${key}`) ?? from);
  expect(places[0].id).toBe("S");
  expect(reached.size).toBe(nodes.length);
});

test("growth is that of the last minute, and not of the whole run", () => {
  const points = [0, 60, 120, 180].map((seconds) => ({ atMs: 1000 * seconds, rows: seconds < 180 ? 6000 : 5400 }));
  expect(growthOf(points, ({ rows }) => rows)).toBe(-10);
  expect(growthOf(points.slice(0, 1), ({ rows }) => rows)).toBeNull();
});
