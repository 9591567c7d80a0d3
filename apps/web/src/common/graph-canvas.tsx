import { ActionIcon, Box } from "@mantine/core";
import { IconArrowsMaximize, IconFocusCentered, IconMinus, IconPlus } from "@tabler/icons-react";
import cytoscape from "cytoscape";
import { useEffect, useEffectEvent, useRef, type ReactElement, type ReactNode } from "react";

const PADDING_PX = 20;
const MAX_FITTED_ZOOM = 1.15;
const ZOOM_STEP = 1.3;

interface GraphCanvasProps {
  /** Describes the picture to a screen reader. */
  label: string;
  /** The graph is drawn anew when one of these three changes identity. */
  elements: cytoscape.ElementDefinition[];
  stylesheet: cytoscape.StylesheetJson;
  layout: cytoscape.LayoutOptions;
  /** For a graph that fills the window, so that there is no page to scroll. */
  wheelZooms?: boolean;
  /** This node gets the class `chosen`. */
  chosenId?: string;
  onHover?: (element: cytoscape.SingularElementArgument | null) => void;
  onSelect?: (nodeId: string) => void;
  onEnlarge?: () => void;
  /** Laid over the canvas. */
  children?: ReactNode;
}

function fit(graph: cytoscape.Core): void {
  graph.resize().fit(undefined, PADDING_PX);
  if (graph.zoom() > MAX_FITTED_ZOOM) graph.zoom(MAX_FITTED_ZOOM).center();
}

/** A Cytoscape graph that fills its parent. The wheel is mostly left to the page, so buttons zoom. */
export function GraphCanvas(props: GraphCanvasProps): ReactElement {
  const {
    label,
    elements,
    stylesheet,
    layout,
    wheelZooms = false,
    chosenId,
    onHover,
    onSelect,
    onEnlarge,
    children,
  } = props;
  const containerRef = useRef<HTMLDivElement>(null);
  const graphRef = useRef<cytoscape.Core>(null);
  const hover = useEffectEvent((element: cytoscape.SingularElementArgument | null) => onHover?.(element));
  const select = useEffectEvent((nodeId: string) => onSelect?.(nodeId));

  useEffect(() => {
    const container = containerRef.current!;
    const graph = cytoscape({
      container,
      // Cytoscape keeps and changes the objects that it is given.
      elements: structuredClone(elements),
      style: stylesheet,
      layout,
      userZoomingEnabled: wheelZooms,
      boxSelectionEnabled: false,
      autounselectify: true,
      maxZoom: 3,
      // Labels are drawn from scaled textures, which blur at one pixel for each point.
      pixelRatio: Math.max(2, devicePixelRatio),
    });
    graphRef.current = graph;
    graph.on("mouseover", "node, edge", (event) => hover(event.target as cytoscape.SingularElementArgument));
    graph.on("mouseout grab", "node, edge", () => hover(null));
    graph.on("tap", "node", (event) => select((event.target as cytoscape.NodeSingular).id()));
    const observer = new ResizeObserver(() => fit(graph));
    observer.observe(container);
    return () => {
      observer.disconnect();
      hover(null);
      graph.destroy();
    };
  }, [elements, stylesheet, layout, wheelZooms]);

  useEffect(() => {
    if (chosenId === undefined) return;
    const node = graphRef.current!.getElementById(chosenId).addClass("chosen");
    return () => void node.removeClass("chosen");
  }, [chosenId, elements, stylesheet, layout]);

  function zoomBy(factor: number): void {
    const graph = graphRef.current!;
    graph.zoom({ level: graph.zoom() * factor, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
  }

  return (
    <Box pos="relative" flex={1} mih={0}>
      <Box pos="absolute" inset={0}>
        <Box ref={containerRef} role="img" aria-label={label} h="100%" onMouseLeave={() => onHover?.(null)} />
      </Box>
      <ActionIcon.Group pos="absolute" right={12} top={2}>
        <ActionIcon variant="default" size="sm" aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          <IconMinus size={13} />
        </ActionIcon>
        <ActionIcon variant="default" size="sm" aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          <IconPlus size={13} />
        </ActionIcon>
        <ActionIcon variant="default" size="sm" aria-label="Fit to view" onClick={() => fit(graphRef.current!)}>
          <IconFocusCentered size={13} />
        </ActionIcon>
        {onEnlarge && (
          <ActionIcon variant="default" size="sm" aria-label="Enlarge" onClick={onEnlarge}>
            <IconArrowsMaximize size={13} />
          </ActionIcon>
        )}
      </ActionIcon.Group>
      {children}
    </Box>
  );
}
