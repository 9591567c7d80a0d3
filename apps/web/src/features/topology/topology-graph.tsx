import type { JobDescription, SourceLocation, TopologyEdge } from "@millrace/shared";
import cytoscape from "cytoscape";
import dagre from "cytoscape-dagre";
import { useMemo, type ReactElement } from "react";
import { truncate } from "../../common/format.ts";
import { GraphCanvas } from "../../common/graph-canvas.tsx";
import { FONT_FAMILY, useCanvasColors, type CanvasColors } from "../../common/palette.ts";

cytoscape.use(dagre);

type Topology = JobDescription["topology"];

const LAYOUT = {
  name: "dagre",
  rankDir: "TB",
  nodeSep: 22,
  rankSep: 34,
  fit: false,
  useDagreEdgeControlPoints: true,
  automaticDagreEdgeStyle: true,
} as cytoscape.LayoutOptions;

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

function toElements({ nodes, edges }: Topology): cytoscape.ElementDefinition[] {
  const boxes = nodes.map(({ id, kind, label }) => {
    const name = truncate(label, 24);
    const text = label === kind ? kind : `${name}\n(${kind})`;
    return { data: { id, label: text, width: Math.max(84, name.length * 7.5 + 20) }, classes: kind };
  });
  return [...boxes, ...mergeEdges(edges)];
}

function toStylesheet(colors: CanvasColors): cytoscape.StylesheetJson {
  return [
    {
      selector: "node",
      style: {
        label: "data(label)",
        shape: "round-rectangle",
        width: "data(width)",
        height: 40,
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
      selector: ".transact",
      style: { "background-color": colors.accentFill, "border-color": colors.accent, "border-width": 1.5 },
    },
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

interface TopologyGraphProps {
  topology: Topology;
  /** Called with the place that declares a clicked node. */
  onOpen: (location: SourceLocation) => void;
}

export function TopologyGraph({ topology, onOpen }: TopologyGraphProps): ReactElement {
  const colors = useCanvasColors();
  const stylesheet = useMemo(() => toStylesheet(colors), [colors]);
  // Most edits only move lines, which should not redraw the graph.
  const shape = JSON.stringify(toElements(topology));
  const elements = useMemo(() => JSON.parse(shape) as cytoscape.ElementDefinition[], [shape]);

  function open(nodeId: string): void {
    const location = topology.nodes.find((node) => node.id === nodeId)?.location;
    if (location) onOpen(location);
  }

  const label = `Topology: ${topology.nodes.map((node) => `${node.kind} ${node.label}`).join(", ")}`;
  return <GraphCanvas label={label} elements={elements} stylesheet={stylesheet} layout={LAYOUT} onSelect={open} />;
}
