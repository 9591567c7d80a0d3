import type { TopologyNode } from "@millrace/shared";
import cytoscape from "cytoscape";
import dagre from "cytoscape-dagre";
import { useMemo, type ReactElement } from "react";
import { GraphCanvas } from "../../common/graph-canvas.tsx";
import { useCanvasColors } from "../../common/palette.ts";
import type { PlanPart } from "./plan-parts.ts";
import { toElements, toStylesheet } from "./topology-drawing.ts";

cytoscape.use(dagre);

const CURVED_EDGES = { useDagreEdgeControlPoints: true, automaticDagreEdgeStyle: true };

const LAYOUTS = {
  down: {
    name: "dagre",
    fit: false,
    rankDir: "TB",
    nodeSep: 22,
    rankSep: 28,
    ...CURVED_EDGES,
  } as cytoscape.LayoutOptions,
  across: { name: "dagre", fit: false, rankDir: "LR", nodeSep: 6, edgeSep: 4, rankSep: 44 } as cytoscape.LayoutOptions,
};

/** Dagre's curves loop round nodes that are this close together. */
const SIDE_TO_SIDE = {
  selector: "edge",
  style: { "curve-style": "straight", "source-endpoint": "50% 0", "target-endpoint": "-50% 0" },
} as const;

interface TopologyGraphProps {
  part: PlanPart;
  direction: keyof typeof LAYOUTS;
  chosenId?: string;
  onChoose: (node: TopologyNode) => void;
  onEnlarge?: () => void;
}

export function TopologyGraph({ part, direction, chosenId, onChoose, onEnlarge }: TopologyGraphProps): ReactElement {
  const colors = useCanvasColors();
  const stylesheet = useMemo(
    () => [...toStylesheet(colors), ...(direction === "across" ? [SIDE_TO_SIDE] : [])],
    [colors, direction],
  );
  // Most edits only move lines, which should not redraw the graph.
  const shape = JSON.stringify(toElements(part));
  const elements = useMemo(() => JSON.parse(shape) as cytoscape.ElementDefinition[], [shape]);
  return (
    <GraphCanvas
      label={`Topology: ${part.nodes.map((node) => `${node.kind} ${node.label}`).join(", ")}`}
      elements={elements}
      stylesheet={stylesheet}
      layout={LAYOUTS[direction]}
      wheelZooms={direction === "across"}
      chosenId={chosenId}
      onEnlarge={onEnlarge}
      onSelect={(id) => onChoose(part.nodes.find((node) => node.id === id)!)}
    />
  );
}
