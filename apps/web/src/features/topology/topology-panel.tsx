import { Box, Group, Modal, NativeSelect, Paper, type BoxProps } from "@mantine/core";
import type { TopologyNode } from "@millrace/shared";
import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import { Panel } from "../../common/panel.tsx";
import { endsOf, isTooLarge, partOf, type Topology } from "./plan-parts.ts";
import { TopologyGraph } from "./topology-graph.tsx";

const DETAILS_CARD = { withBorder: true, shadow: "md", pos: "absolute", w: 280, style: { zIndex: 5 } } as const;

interface PlanChoiceProps {
  names: string[];
  withWhole: boolean;
  value: string | null;
  onChange: (name: string | null) => void;
}

function PlanChoice({ names, withWhole, value, onChange }: PlanChoiceProps): ReactNode {
  const data = [...(withWhole ? [{ value: "", label: "Whole plan" }] : []), ...names];
  return (
    names.length > 1 && (
      <NativeSelect
        aria-label="Plan of"
        maw={170}
        my={-3}
        fw={400}
        data={data}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value || null)}
      />
    )
  );
}

interface TopologyPanelProps extends BoxProps {
  topology: Topology;
  note?: ReactNode;
  /** The output or query whose plan alone is drawn. Without one, a large plan shows its first. */
  focus: string | null;
  onFocus: (name: string | null) => void;
  chosenId?: string;
  onChoose: (node: TopologyNode) => void;
  /** A card beside the graph. If it is left out, choosing a node ends the enlarged view. */
  details?: ReactNode;
}

/** A plan of many queries is drawn one query at a time, and whole when it is enlarged. */
export function TopologyPanel(props: TopologyPanelProps): ReactElement {
  const { topology, note, focus, onFocus, chosenId, onChoose, details, ...box } = props;
  const [enlarged, setEnlarged] = useState<{ focus: string | null } | null>(null);
  const names = endsOf(topology).map(({ label }) => label);
  const tooLarge = isTooLarge(topology);
  const shown = names.find((name) => name === focus) ?? (tooLarge ? names[0] : null);
  const part = useMemo(() => partOf(topology, shown), [topology, shown]);
  const enlargedPart = useMemo(() => enlarged && partOf(topology, enlarged.focus), [topology, enlarged]);

  function chooseEnlarged(node: TopologyNode): void {
    if (details === undefined) setEnlarged(null);
    onChoose(node);
  }

  return (
    <Box pos="relative" display="flex" {...box}>
      <Panel
        title="Topology"
        note={note}
        flex={1}
        aside={<PlanChoice names={names} withWhole={!tooLarge} value={shown} onChange={onFocus} />}
      >
        <TopologyGraph
          part={part}
          direction="down"
          chosenId={chosenId}
          onChoose={onChoose}
          onEnlarge={() => setEnlarged({ focus: null })}
        />
      </Panel>
      {details && !enlarged && (
        <Paper {...DETAILS_CARD} top={36} right="calc(100% - 4px)">
          {details}
        </Paper>
      )}
      {enlarged && enlargedPart && (
        <Modal
          opened
          fullScreen
          title={
            <Group gap="md">
              Topology
              <PlanChoice
                names={names}
                withWhole
                value={enlarged.focus}
                onChange={(name) => setEnlarged({ focus: name })}
              />
            </Group>
          }
          onClose={() => setEnlarged(null)}
        >
          <Box className="panel" pos="relative" h="calc(100dvh - 80px)" pt={10}>
            <TopologyGraph part={enlargedPart} direction="across" chosenId={chosenId} onChoose={chooseEnlarged} />
            {details && (
              <Paper {...DETAILS_CARD} bottom={12} right={12}>
                {details}
              </Paper>
            )}
          </Box>
        </Modal>
      )}
    </Box>
  );
}
