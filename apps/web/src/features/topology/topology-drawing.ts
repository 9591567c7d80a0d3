import type { TopologyEdge, TopologyNode } from "@millrace/shared";
import type cytoscape from "cytoscape";
import { truncate } from "../../common/format.ts";
import { FONT_FAMILY, type CanvasColors } from "../../common/palette.ts";
import type { PlanPart } from "./plan-parts.ts";

const MAX_LINE_LENGTH = 28;
const QUERY_KINDS = ["project", "window", "join", "mark", "aggregate", "set", "top", "report", "pattern"];

/** An operator that both reads and writes a table gets one edge that says so. */
function mergeEdges(edges: TopologyEdge[]): cytoscape.EdgeDefinition[] {
  const merged = new Map<string, cytoscape.EdgeDefinition>();
  for (const { from, to, kind } of edges) {
    const pair = JSON.stringify([from, to]);
    const label = merged.has(pair) && merged.get(pair)!.data.label !== kind ? "reads, writes" : kind;
    merged.set(pair, { data: { source: from, target: to, label }, classes: kind === "stream" ? "" : "access" });
  }
  return [...merged.values()];
}

/** A query operator's label is a piece of CQL, which says its kind. */
function linesOf({ kind, label }: TopologyNode, sharers: number): string[] {
  const saysKind = label === kind || QUERY_KINDS.includes(kind) || (kind === "filter" && label.startsWith("Where "));
  const notes = [!saysKind && kind, sharers > 0 && `shared by ${sharers + 1}`].filter(Boolean);
  return [...wrap(label), ...(notes.length > 0 ? [`(${notes.join(", ")})`] : [])];
}

/** In at most two lines. */
function wrap(label: string): string[] {
  const cut = label.length > MAX_LINE_LENGTH ? label.lastIndexOf(" ", MAX_LINE_LENGTH) : -1;
  const lines = cut > 0 ? [label.slice(0, cut), label.slice(cut + 1)] : [label];
  return lines.map((line) => truncate(line, MAX_LINE_LENGTH));
}

export function toElements({ nodes, edges, sharers }: PlanPart): cytoscape.ElementDefinition[] {
  const boxes = nodes.map((node) => {
    const lines = linesOf(node, sharers.get(node.id) ?? 0);
    const width = Math.max(84, ...lines.map(({ length }) => length * 6.8 + 22));
    return {
      data: { id: node.id, label: lines.join("\n"), width, height: 12 + lines.length * 14 },
      classes: node.kind,
    };
  });
  return [...boxes, ...mergeEdges(edges)];
}

export function toStylesheet(colors: CanvasColors): cytoscape.StylesheetJson {
  return [
    {
      selector: "node",
      style: {
        label: "data(label)",
        shape: "round-rectangle",
        width: "data(width)",
        height: "data(height)",
        color: colors.text,
        "font-family": FONT_FAMILY,
        "font-size": 12,
        "line-height": 1.2,
        "text-valign": "center",
        "text-wrap": "wrap",
        "background-color": colors.background,
        "border-width": 1,
        "border-color": colors.border,
      },
    },
    {
      // The operators that keep state or call out.
      selector: ".transact, .invoke, .window, .join, .mark, .aggregate, .set, .top, .pattern",
      style: { "background-color": colors.accentFill, "border-color": colors.accent, "border-width": 1.5 },
    },
    { selector: ".source, .output, .reply", style: { "background-color": colors.fill } },
    { selector: ".chosen", style: { "border-color": colors.text, "border-width": 2.5 } },
    { selector: ".table", style: { shape: "barrel", "background-color": colors.fill } },
    {
      selector: "edge",
      style: {
        width: 1.5,
        "curve-style": "bezier",
        "line-color": colors.border,
        "target-arrow-color": colors.border,
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.9,
      },
    },
    {
      selector: ".access",
      style: {
        width: 1,
        "line-style": "dashed",
        label: "data(label)",
        color: colors.dimmed,
        "font-family": FONT_FAMILY,
        "font-size": 10,
        "text-background-color": colors.background,
        "text-background-opacity": 1,
        "text-background-padding": "1px",
      },
    },
  ];
}
