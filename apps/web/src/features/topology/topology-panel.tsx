import { Box, Group, Modal, type BoxProps } from "@mantine/core";
import type { TopologyNode } from "@millrace/shared";
import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import { Panel } from "../../common/panel.tsx";
import type { Caption } from "./node-box.tsx";
import { endsOf, isTooLarge, partOf, type Topology } from "./plan-parts.ts";
import { PlanSelect, ZoomButtons } from "./topology-controls.tsx";
import { TopologyGraph } from "./topology-graph.tsx";

interface TopologyPanelProps extends BoxProps {
  topology: Topology;
  note?: ReactNode;
  /** The output or query whose plan alone is drawn. Without one, a large plan shows its first. */
  focus: string | null;
  onFocus: (name: string | null) => void;
  chosenId?: string;
  onChoose: (node: TopologyNode) => void;
  /** For a run. Its graph goes from left to right, with `details` beside it and `verdict` above. */
  live?: { captionOf: (node: TopologyNode) => Caption; verdict: ReactNode; details: ReactNode };
}

/** A plan of many queries is drawn one query at a time, and whole when it is enlarged. */
export function TopologyPanel(props: TopologyPanelProps): ReactElement {
  const { topology, note, focus, onFocus, chosenId, onChoose, live, ...box } = props;
  const [enlarged, setEnlarged] = useState<{ focus: string | null } | null>(null);
  const [zoom, setZoom] = useState(1);
  const names = endsOf(topology).map(({ label }) => label);
  const tooLarge = isTooLarge(topology);
  const shown = names.find((name) => name === focus) ?? (tooLarge ? names[0] : null);
  const drawn = enlarged ? enlarged.focus : shown;
  const part = useMemo(() => partOf(topology, drawn), [topology, drawn]);

  function enlarge(view: typeof enlarged): void {
    setEnlarged(view);
    setZoom(1);
  }

  function choose(node: TopologyNode): void {
    // In the editor a choice leads to the code, which the enlarged view hides.
    if (enlarged && !live) enlarge(null);
    onChoose(node);
  }

  const graph = (
    <Box display="flex" flex="1 1 auto" mih={0}>
      <TopologyGraph
        part={part}
        direction={live || enlarged ? "across" : "down"}
        zoom={zoom}
        captionOf={live?.captionOf}
        chosenId={chosenId}
        onChoose={choose}
      />
      {live?.details}
    </Box>
  );
  const share = drawn !== null && `${part.nodes.length} of ${topology.nodes.length} nodes`;

  return (
    <Panel
      title="Topology"
      note={note || (!enlarged && live && share)}
      aside={
        <Group gap="xs" wrap="nowrap" flex={live && "1 1 0"} justify="end" miw={live && 0}>
          {!enlarged && live?.verdict}
          <PlanSelect names={names} withWhole={!tooLarge} value={shown} onChange={onFocus} />
          <ZoomButtons zoom={zoom} onZoom={setZoom} onEnlarge={() => enlarge({ focus: null })} />
        </Group>
      }
      {...box}
    >
      {enlarged ? (
        <Modal opened fullScreen title="Topology" onClose={() => enlarge(null)}>
          <Box className="panel" h="calc(100dvh - 80px)">
            <Group gap="xs" px="sm" py={10} wrap="nowrap" justify="end">
              {live?.verdict}
              <PlanSelect names={names} withWhole value={drawn} onChange={(name) => enlarge({ focus: name })} />
              <ZoomButtons zoom={zoom} onZoom={setZoom} />
            </Group>
            {graph}
          </Box>
        </Modal>
      ) : (
        graph
      )}
    </Panel>
  );
}
