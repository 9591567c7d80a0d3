import { Paper, Text } from "@mantine/core";
import type { BatchGraph, GraphEdge, GraphVertex } from "@millrace/shared";
import type cytoscape from "cytoscape";
import { useMemo, useState, type ReactElement } from "react";
import { countOf, formatCount, spaceOut, truncate, unquote } from "../../common/format.ts";
import { GraphCanvas } from "../../common/graph-canvas.tsx";
import { DEPENDENCIES, useCanvasColors } from "../../common/palette.ts";
import { FactList, type Figure } from "../../common/stats.tsx";
import type { GraphPart } from "./graph-part.ts";
import { toElements, toStylesheet } from "./tpg-drawing.ts";

const PRESET: cytoscape.LayoutOptions = { name: "preset", fit: false };
const MAX_VALUE_LENGTH = 200;

interface Details {
  title: string;
  facts: Figure[];
}

export function vertexTarget({ table, key }: GraphVertex): string {
  return table === null || key === null ? "a list" : `${table}[${unquote(key)}]`;
}

function describeVertex(graph: BatchGraph, vertex: GraphVertex): Details {
  const { operator, ts, event, committed, reason } = graph.transactions[vertex.transaction];
  const values: [string, string | null][] = [
    ["Operation", `${vertex.kind} ${vertexTarget(vertex)}`],
    ["State", vertex.state],
    ["Rank", formatCount(vertex.rank)],
    ["Before", vertex.table && spaceOut(vertex.before ?? "no row")],
    ["After", vertex.table && spaceOut(vertex.after ?? "no row")],
    ["Result", vertex.result && spaceOut(vertex.result)],
    ["Transaction", `${formatCount(vertex.transaction + 1)} (${operator}), ${committed ? "committed" : "aborted"}`],
    ["Reason", reason],
    ["Timestamp", String(ts)],
    ["Event", spaceOut(event)],
    ["Source", vertex.location && `line ${vertex.location.line}`],
  ];
  const facts = values.flatMap(([label, value]) =>
    value ? [{ label, value: truncate(value, MAX_VALUE_LENGTH) }] : [],
  );
  return { title: vertex.label, facts };
}

function describeEdge(graph: BatchGraph, edge: GraphEdge): Details {
  const { label, name, meaning } = DEPENDENCIES.find(({ kind }) => kind === edge.kind)!;
  const end = (id: number): string => `${graph.vertices[id].label} on ${vertexTarget(graph.vertices[id])}`;
  return {
    title: `${name} dependency (${label})`,
    facts: [
      { label: "Meaning", value: meaning },
      { label: "From", value: end(edge.from) },
      { label: "To", value: end(edge.to) },
    ],
  };
}

interface TpgCanvasProps {
  graph: BatchGraph;
  part: GraphPart;
  onSelect: (vertex: GraphVertex) => void;
}

export function TpgCanvas({ graph, part, onSelect }: TpgCanvasProps): ReactElement {
  const colors = useCanvasColors();
  const stylesheet = useMemo(() => toStylesheet(colors), [colors]);
  const elements = useMemo(() => toElements(part), [part]);
  const [hovered, setHovered] = useState<(Details & { side: "left" | "right" }) | null>(null);

  function hover(element: cytoscape.SingularElementArgument | null): void {
    if (!element) return setHovered(null);
    const { x1, x2 } = element.renderedBoundingBox();
    // The card goes on the far side, so that it never covers what it describes.
    const side = x1 + x2 > element.cy().width() ? "left" : "right";
    const details =
      element.group() === "nodes"
        ? describeVertex(graph, graph.vertices[Number(element.id())])
        : describeEdge(graph, part.edges[element.data("index") as number]);
    setHovered({ ...details, side });
  }

  return (
    <GraphCanvas
      label={`S-TPG with ${countOf(part.vertices.length, "operation")} and ${countOf(part.edges.length, "edge")}`}
      elements={elements}
      stylesheet={stylesheet}
      layout={PRESET}
      onHover={hover}
      onSelect={(nodeId) => onSelect(graph.vertices[Number(nodeId)])}
    >
      {hovered && (
        <Paper
          role="tooltip"
          withBorder
          shadow="md"
          p="xs"
          w={310}
          pos="absolute"
          top={0}
          style={{ [hovered.side]: 12, pointerEvents: "none" }}
        >
          <Text size="sm" fw={600} mb={4}>
            {hovered.title}
          </Text>
          <FactList facts={hovered.facts} />
        </Paper>
      )}
    </GraphCanvas>
  );
}
