import { clamp } from "@mantine/hooks";
import type { GraphVertex } from "@millrace/shared";
import type cytoscape from "cytoscape";
import { truncate, unquote } from "../../common/format.ts";
import { DEPENDENCIES, FONT_FAMILY, type CanvasColors } from "../../common/palette.ts";
import type { GraphPart } from "./graph-part.ts";
import { layOutByRank } from "./rank-layout.ts";

/** A few columns spread out towards this width. */
const PICTURE_WIDTH_PX = 900;
const COLUMN_WIDTH_PX = { min: 96, max: 190 };
const ROW_HEIGHT_PX = 92;
const MAX_LABEL_LENGTH = 15;
/** How far each kind bows out, so that edges between the same vertices, or past others, stay apart. */
const BOW_PX = { td: -22, pd: 26, ld: -42 };

function vertexLabel({ label, key }: GraphVertex): string {
  const lines = key === null ? [label] : [label, unquote(key)];
  return lines.map((line) => truncate(line, MAX_LABEL_LENGTH)).join("\n");
}

/** A node's id is its vertex's; an edge's data holds its index in `part.edges`. */
export function toElements(part: GraphPart): cytoscape.ElementDefinition[] {
  const cells = layOutByRank(part);
  const columnCount = 1 + Math.max(...[...cells.values()].map(({ column }) => column));
  const columnWidthPx = clamp(PICTURE_WIDTH_PX / columnCount, COLUMN_WIDTH_PX.min, COLUMN_WIDTH_PX.max);
  const temporal = new Set(part.edges.filter(({ kind }) => kind === "td").map(({ from, to }) => `${from},${to}`));
  const nodes = part.vertices.map((vertex) => {
    const { column, row } = cells.get(vertex.id)!;
    return {
      data: { id: String(vertex.id), label: vertexLabel(vertex) },
      position: { x: column * columnWidthPx, y: row * ROW_HEIGHT_PX },
      classes: [vertex.state, part.focused.has(vertex.id) ? "focused" : "context"],
    };
  });
  const edges = part.edges.map(({ from, to, kind }, index) => {
    const [source, target] = [cells.get(from)!, cells.get(to)!];
    const skipsAlongRow = source.row === target.row && target.column - source.column > 1;
    const hidden = skipsAlongRow || (kind === "pd" && temporal.has(`${from},${to}`));
    const bow = kind === "ld" || hidden ? BOW_PX[kind] : 0;
    return { data: { source: String(from), target: String(to), index, bow }, classes: bow ? [kind, "bowed"] : [kind] };
  });
  return [...nodes, ...edges];
}

export function toStylesheet(colors: CanvasColors): cytoscape.StylesheetJson {
  return [
    {
      selector: "node",
      style: {
        label: "data(label)",
        width: 20,
        height: 20,
        color: colors.text,
        "font-family": FONT_FAMILY,
        "font-size": 12,
        "line-height": 1.15,
        "text-wrap": "wrap",
        "text-valign": "bottom",
        "text-margin-y": 5,
        "text-outline-color": colors.background,
        "text-outline-width": 2.5,
        "background-color": colors.fill,
        "border-width": 1.5,
        "border-color": colors.dimmed,
      },
    },
    { selector: ".focused", style: { "background-color": colors.text, "border-color": colors.text } },
    {
      selector: ".failed, .aborted",
      style: { shape: "diamond", width: 25, height: 25, "border-color": colors.failure, "border-width": 2.5 },
    },
    { selector: ".failed", style: { "background-color": colors.failure } },
    { selector: ".skipped", style: { "border-style": "dashed", "background-opacity": 0.3, color: colors.dimmed } },
    {
      selector: "edge",
      style: { width: 2, "curve-style": "straight", "target-arrow-shape": "triangle", "arrow-scale": 0.9 },
    },
    { selector: ".bowed", style: { "curve-style": "unbundled-bezier", "control-point-distances": "data(bow)" } },
    ...DEPENDENCIES.map(({ kind, color, line }) => ({
      selector: `.${kind}`,
      style: { "line-color": color, "target-arrow-color": color, "line-style": line },
    })),
  ];
}
