/*
 * Lays out part of an S-TPG on a grid. A column is a rank among the vertices shown, and a key's operations share a
 * row, so that temporal edges run straight across and a transaction hangs together:
 *
 *   key A   o ──TD──> o ──TD──> o
 *           : LD       \ PD
 *   key B   o           `─────> o
 *
 * Groups of vertices with no edge between them are laid out apart, then set side by side like words on a page.
 */
import type { GraphEdge, GraphPart, GraphVertex } from "@millrace/shared";

export interface Cell {
  column: number;
  row: number;
}

/** Columns for each row of the whole picture, to suit a wide canvas. */
const COLUMNS_PER_ROW = 1.7;

/** `to` must lie at least `gap` columns to the right of `from`. */
interface Constraint {
  from: number;
  to: number;
  gap: number;
}

function laneName(vertex: GraphVertex): string {
  return vertex.table === null ? `#${vertex.id}` : JSON.stringify([vertex.table, vertex.key]);
}

/** `Map.groupBy` is missing from Node 20, where this file is tested. */
function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

function constraintsOf(vertices: GraphVertex[], edges: GraphEdge[]): Constraint[] {
  const ofEdges = edges.map(({ from, to, kind }) => ({
    from: Math.min(from, to),
    to: Math.max(from, to),
    gap: kind === "ld" ? 0 : 1,
  }));
  const ofLanes = [...groupBy(vertices, laneName).values()].flatMap((lane) =>
    lane.slice(1).map((vertex, index) => ({ from: lane[index].id, to: vertex.id, gap: 1 })),
  );
  return [...ofEdges, ...ofLanes];
}

function assignColumns(vertices: GraphVertex[], constraints: Constraint[]): Map<number, number> {
  const columns = new Map<number, number>();
  const incoming = groupBy(constraints, ({ to }) => to);
  const outgoing = groupBy(constraints, ({ from }) => from);
  for (const { id } of vertices) {
    columns.set(id, Math.max(0, ...(incoming.get(id) ?? []).map(({ from, gap }) => columns.get(from)! + gap)));
  }
  // A vertex with room to spare moves right, next to what waits for it, which keeps edges short.
  for (const { id } of vertices.toReversed()) {
    const after = outgoing.get(id);
    if (after) columns.set(id, Math.min(...after.map(({ to, gap }) => columns.get(to)! - gap)));
  }
  return columns;
}

function connectedGroups(vertices: GraphVertex[], constraints: Constraint[]): GraphVertex[][] {
  const parents = new Map<number, number>();
  const rootOf = (id: number): number => (parents.has(id) ? rootOf(parents.get(id)!) : id);
  for (const { from, to } of constraints) {
    if (rootOf(from) !== rootOf(to)) parents.set(rootOf(to), rootOf(from));
  }
  return [...groupBy(vertices, ({ id }) => rootOf(id)).values()];
}

/** Transactions that span columns take turns below and above the followed chain, so that they don't tangle. */
function assignSides(group: GraphVertex[], columns: Map<number, number>): Map<number, 1 | -1> {
  const sides = new Map<number, 1 | -1>();
  let side: 1 | -1 = 1;
  for (const [transaction, vertices] of groupBy(group, (vertex) => vertex.transaction)) {
    sides.set(transaction, side);
    if (new Set(vertices.map(({ id }) => columns.get(id))).size > 1) side = side > 0 ? -1 : 1;
  }
  return sides;
}

/** Gives each key the free row nearest the followed chain's. Keys whose columns don't overlap share a row. */
function placeGroup(
  group: GraphVertex[],
  columns: Map<number, number>,
  focused: ReadonlySet<number>,
): Map<number, Cell> {
  const cells = new Map<number, Cell>();
  const sides = assignSides(group, columns);
  const taken = new Set<string>();
  const weightOf = (lane: GraphVertex[]): number => lane.filter(({ id }) => focused.has(id)).length;
  const lanes = [...groupBy(group, laneName).values()].sort((a, b) => weightOf(b) - weightOf(a) || b.length - a.length);
  for (const lane of lanes) {
    const first = columns.get(lane[0].id)!;
    const span = Array.from({ length: columns.get(lane.at(-1)!.id)! - first + 1 }, (_, offset) => first + offset);
    let row = 0;
    while (span.some((column) => taken.has(`${row},${column}`))) row += sides.get(lane[0].transaction)!;
    for (const column of span) taken.add(`${row},${column}`);
    for (const { id } of lane) cells.set(id, { column: columns.get(id)!, row });
  }
  return cells;
}

function boundsOf(cells: Map<number, Cell>): { left: number; top: number; width: number; height: number } {
  const columns = [...cells.values()].map(({ column }) => column);
  const rows = [...cells.values()].map(({ row }) => row);
  const left = Math.min(...columns);
  const top = Math.min(...rows);
  return { left, top, width: Math.max(...columns) - left + 1, height: Math.max(...rows) - top + 1 };
}

/** The cell of each vertex, by its id. No two vertices share one. */
export function layOutByRank({ vertices, edges }: Pick<GraphPart, "vertices" | "edges">): Map<number, Cell> {
  const focused = new Set(vertices.filter(({ isFollowed }) => isFollowed).map(({ id }) => id));
  const constraints = constraintsOf(vertices, edges);
  const columns = assignColumns(vertices, constraints);
  const blocks = connectedGroups(vertices, constraints).map((group) => {
    const cells = placeGroup(group, columns, focused);
    return { cells, ...boundsOf(cells) };
  });
  const area = blocks.reduce((sum, { width, height }) => sum + width * height, 0);
  const lineWidth = Math.max(Math.ceil(Math.sqrt(area * COLUMNS_PER_ROW)) + 1, ...blocks.map(({ width }) => width));

  const placed = new Map<number, Cell>();
  let [x, y, lineHeight] = [0, 0, 0];
  for (const { cells, left, top, width, height } of blocks) {
    if (x + width > lineWidth) [x, y, lineHeight] = [0, y + lineHeight, 0];
    for (const [id, { column, row }] of cells) placed.set(id, { column: x + column - left, row: y + row - top });
    x += width;
    lineHeight = Math.max(lineHeight, height);
  }
  return placed;
}
