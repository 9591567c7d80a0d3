import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { TopologyEdge } from "@millrace/shared";

export type Direction = "down" | "across";

/** All that decides where things go. Figures are no part of it, so they never move a node. */
export interface Shape {
  direction: Direction;
  nodes: { id: string; width: number; height: number }[];
  edges: TopologyEdge[];
}

/** `x` and `y` are its centre. */
export type Place = Shape["nodes"][number] & Point;

export interface DrawnEdge {
  path: string;
  /** Only between an operator and a table. */
  access: (Point & { label: string }) | null;
}

export interface Drawing {
  width: number;
  height: number;
  /** In the order in which rows flow. */
  places: Place[];
  edges: DrawnEdge[];
}

const MARGIN_PX = 12;
const LETTER_PX = 5.6;

export function layOut({ direction, nodes, edges }: Shape): Drawing {
  const isAcross = direction === "across";
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const spacing = isAcross
    ? { rankdir: "LR" as const, nodesep: 14, edgesep: 6, ranksep: 26 }
    : { nodesep: 14, edgesep: 10, ranksep: 26 };
  graph.setGraph({ ...spacing, marginx: MARGIN_PX, marginy: MARGIN_PX });
  for (const { id, width, height } of nodes) graph.setNode(id, { width, height });
  const links = merged(edges);
  for (const { from, to, label } of links)
    graph.setEdge(from, to, label ? { width: label.length * LETTER_PX, height: 12, labelpos: "c" } : {});
  layout(graph);

  const placeOf = ({ id, width, height }: Shape["nodes"][number]): Place => {
    const { x = 0, y = 0 } = graph.node(id);
    return { id, width, height, x, y };
  };
  const places = new Map(nodes.map((node) => [node.id, placeOf(node)]));
  const drawn = links.map(({ from, to, label }): DrawnEdge => {
    const { points = [], x = 0, y = 0 } = graph.edge(from, to);
    const [start, end] = [places.get(from)!, places.get(to)!];
    // A single bend between neighbours would only make the line wobble.
    const via = points.length > 3 || label ? points.slice(1, -1) : [];
    const course = [borderOf(start, via[0] ?? end, isAcross), ...via, borderOf(end, via.at(-1) ?? start, isAcross)];
    return { path: pathThrough(course, isAcross), access: label ? { label, x, y } : null };
  });
  const { width = 0, height = 0 } = graph.graph();
  const inOrder = [...places.values()].sort((a, b) => (isAcross ? a.x - b.x || a.y - b.y : a.y - b.y || a.x - b.x));
  return { width, height, places: inOrder, edges: drawn };
}

/** An operator that both reads and writes a table gets one edge that says so. */
function merged(edges: TopologyEdge[]): { from: string; to: string; label: string | null }[] {
  const links = new Map<string, { from: string; to: string; label: string | null }>();
  for (const { from, to, kind } of edges) {
    const pair = JSON.stringify([from, to]);
    const label = kind === "stream" ? null : (links.get(pair)?.label ?? kind) === kind ? kind : "reads, writes";
    links.set(pair, { from, to, label });
  }
  return [...links.values()];
}

/** The middle of the side that faces `other`. */
function borderOf({ x, y, width, height }: Place, other: Point, isAcross: boolean): Point {
  return isAcross
    ? { x: x + (Math.sign(other.x - x) * width) / 2, y }
    : { x, y: y + (Math.sign(other.y - y) * height) / 2 };
}

/** It leaves and reaches each point in the direction of the flow. */
function pathThrough(points: Point[], isAcross: boolean): string {
  const curves = points.slice(1).map(({ x, y }, at) => {
    const from = points[at];
    const [midX, midY] = [(from.x + x) / 2, (from.y + y) / 2];
    return isAcross ? `C${midX},${from.y} ${midX},${y} ${x},${y}` : `C${from.x},${midY} ${x},${midY} ${x},${y}`;
  });
  return `M${points[0].x},${points[0].y}${curves.join("")}`;
}

const STEPS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Where an arrow key leads: the nearest node on that side, preferring those in line. */
export function neighbourOf(places: Place[], from: Place, key: string): Place | undefined {
  const step = STEPS[key];
  if (!step) return undefined;
  const ahead = ({ x, y }: Place): number => (x - from.x) * step.x + (y - from.y) * step.y;
  const distance = (to: Place): number => ahead(to) + 3 * Math.abs(step.x === 0 ? to.x - from.x : to.y - from.y);
  return places.filter((place) => ahead(place) > 1).sort((a, b) => distance(a) - distance(b))[0];
}
