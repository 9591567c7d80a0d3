import type { GraphEdge, GraphPart } from "@millrace/shared";
import { layOutByRank } from "./rank-layout.ts";

export const VERTEX_RADIUS_PX = 10;
/** A few columns spread out towards this width. */
const PICTURE_WIDTH_PX = 900;
const COLUMN_WIDTH_PX = { min: 116, max: 170 };
const ROW_HEIGHT_PX = 78;
const MARGIN_PX = { x: 58, top: 34, bottom: 50 };
/** How far each kind bows out, so that edges between the same vertices, or past others, stay apart. */
const BOW_PX = { td: -44, pd: 44, ld: -52 };
/** An edge stops this far from a vertex's centre. */
const CLEARANCE_PX = VERTEX_RADIUS_PX + 4;

export interface Point {
  x: number;
  y: number;
}

export interface Geometry {
  width: number;
  height: number;
  /** By vertex. */
  points: Map<number, Point>;
  edges: (GraphEdge & { path: string })[];
}

export function geometryOf(part: Pick<GraphPart, "vertices" | "edges">): Geometry {
  const cells = layOutByRank(part);
  const lastColumn = Math.max(0, ...[...cells.values()].map(({ column }) => column));
  const lastRow = Math.max(0, ...[...cells.values()].map(({ row }) => row));
  const columnPx = Math.max(COLUMN_WIDTH_PX.min, Math.min(PICTURE_WIDTH_PX / (lastColumn + 1), COLUMN_WIDTH_PX.max));
  const points = new Map(
    [...cells].map(([id, { column, row }]) => [
      id,
      { x: MARGIN_PX.x + column * columnPx, y: MARGIN_PX.top + row * ROW_HEIGHT_PX },
    ]),
  );
  const edges = part.edges.map((edge) => {
    const [from, to] = [cells.get(edge.from)!, cells.get(edge.to)!];
    const skipsAlongRow = from.row === to.row && to.column - from.column > 1;
    const bowPx = edge.kind === "ld" || skipsAlongRow ? BOW_PX[edge.kind] : 0;
    return { ...edge, path: curve(points.get(edge.from)!, points.get(edge.to)!, bowPx) };
  });
  return {
    width: 2 * MARGIN_PX.x + lastColumn * columnPx,
    height: MARGIN_PX.top + lastRow * ROW_HEIGHT_PX + MARGIN_PX.bottom,
    points,
    edges,
  };
}

function curve(from: Point, to: Point, bowPx: number): string {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bow = bowPx / Math.hypot(dx, dy);
  const control = { x: from.x + dx / 2 - dy * bow, y: from.y + dy / 2 + dx * bow };
  const text = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return `M${text(cleared(from, control))}Q${text(control)} ${text(cleared(to, control))}`;
}

function cleared(end: Point, towards: Point): Point {
  const share = CLEARANCE_PX / Math.hypot(towards.x - end.x, towards.y - end.y);
  return { x: end.x + (towards.x - end.x) * share, y: end.y + (towards.y - end.y) * share };
}
