import { useElementSize } from "@mantine/hooks";
import type { TopologyNode } from "@millrace/shared";
import { memo, useEffect, useId, useMemo, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import { layOut, neighbourOf, type Direction, type Drawing, type Shape } from "./layout.ts";
import { NodeBox, noteOf, sizeOf, type Caption } from "./node-box.tsx";
import { isQueryOperator, type PlanPart } from "./plan-parts.ts";
import "./topology.css";

/** Smaller text can't be read, so a graph that would need it scrolls instead. */
const SMALLEST_FIT = 0.85;

/** Scrolls the graph, and never the page. */
function reveal(node: Element): void {
  const viewport = node.closest(".topology-viewport")!;
  const [box, view] = [node.getBoundingClientRect(), viewport.getBoundingClientRect()];
  if (box.left < view.left || box.right > view.right)
    viewport.scrollLeft += box.left - view.left - (view.width - box.width) / 2;
  if (box.top < view.top || box.bottom > view.bottom)
    viewport.scrollTop += box.top - view.top - (view.height - box.height) / 2;
}

const Edges = memo(function Edges({ drawing: { width, height, edges } }: { drawing: Drawing }): ReactElement {
  const arrow = useId();
  return (
    <svg width={width} height={height} aria-hidden>
      <marker id={arrow} viewBox="0 0 6 6" refX={5.5} refY={3} markerWidth={5} markerHeight={5} orient="auto">
        <path d="M0,0L6,3L0,6z" fill="var(--mantine-color-dimmed)" stroke="none" />
      </marker>
      {edges.map(({ path, access }) => (
        <g key={path}>
          <path d={path} markerEnd={`url(#${arrow})`} strokeDasharray={access ? "4 3" : undefined} />
          {access && (
            <text x={access.x} y={access.y}>
              {access.label}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
});

interface TopologyGraphProps {
  part: PlanPart;
  direction: Direction;
  /** Times the size that fits. */
  zoom: number;
  /** With this, nodes have room for figures. */
  captionOf?: (node: TopologyNode) => Caption;
  chosenId?: string;
  onChoose: (node: TopologyNode) => void;
}

/** Each node is a button. Tab reaches one of them, and the arrow keys the others. */
export function TopologyGraph({
  part,
  direction,
  zoom,
  captionOf,
  chosenId,
  onChoose,
}: TopologyGraphProps): ReactElement {
  const { ref: viewportRef, width, height } = useElementSize<HTMLDivElement>();
  const drawingRef = useRef<HTMLDivElement>(null);
  const [focusedId, setFocusedId] = useState<string>();
  const nodes = new Map(part.nodes.map((node) => [node.id, node]));

  const sizes = part.nodes.map((node) => ({ id: node.id, ...sizeOf(node, captionOf !== undefined) }));
  // Most edits only move lines, and most news only changes figures.
  const shape = JSON.stringify({ direction, nodes: sizes, edges: part.edges } satisfies Shape);
  const drawing = useMemo(() => layOut(JSON.parse(shape) as Shape), [shape]);
  // A run's panel takes its height from the graph.
  const fit = Math.min(1, (width - 1) / drawing.width, captionOf ? 1 : (height - 1) / drawing.height);
  const scale = zoom * (width > 0 ? Math.max(SMALLEST_FIT, fit) : 1);
  const tabStop = [focusedId, chosenId, drawing.places.at(0)?.id].find((id) => id !== undefined && nodes.has(id));

  const buttonOf = (id: string): HTMLElement | null | undefined =>
    drawingRef.current?.querySelector<HTMLElement>(`[data-node="${CSS.escape(id)}"]`);
  const idAt = (target: EventTarget): string | undefined =>
    (target as HTMLElement).closest<HTMLElement>("[data-node]")?.dataset.node;

  useEffect(() => {
    const marked = (selector: string): Element | null | undefined => drawingRef.current?.querySelector(selector);
    const node = marked('[aria-pressed="true"]') ?? marked("[data-alarm]");
    if (node) reveal(node);
  }, [chosenId, drawing, width]);

  function move(event: KeyboardEvent): void {
    const from = drawing.places.find(({ id }) => id === idAt(event.target));
    if (!from || !event.key.startsWith("Arrow") || event.altKey) return;
    event.preventDefault();
    const to = neighbourOf(drawing.places, from, event.key);
    if (to) buttonOf(to.id)?.focus();
  }

  return (
    <div ref={viewportRef} className="topology-viewport">
      <div
        style={{
          flex: "none",
          margin: "auto",
          overflow: "clip",
          width: drawing.width * scale,
          height: drawing.height * scale,
        }}
      >
        <div
          ref={drawingRef}
          role="toolbar"
          aria-label="Operators"
          className="topology-drawing"
          style={{ width: drawing.width, height: drawing.height, transform: `scale(${scale})` }}
          onKeyDown={move}
          onFocus={({ target }) => setFocusedId(idAt(target))}
          onClick={({ target }) => {
            const node = nodes.get(idAt(target) ?? "");
            if (node) onChoose(node);
          }}
        >
          <Edges drawing={drawing} />
          {drawing.places.map((place) => {
            const node = nodes.get(place.id)!;
            return (
              <NodeBox
                key={place.id}
                place={place}
                kind={node.kind}
                label={node.label}
                note={noteOf(node)}
                sharers={isQueryOperator(node) ? (part.sharers.get(node.id) ?? 0) : 0}
                isChosen={place.id === chosenId}
                isTabStop={place.id === tabStop}
                {...captionOf?.(node)}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
}
