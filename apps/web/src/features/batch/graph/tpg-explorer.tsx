import { Badge, Box, Group, Text, Tooltip } from "@mantine/core";
import type { BatchRecord, BatchSummary, GraphFocus, GraphPart, PartVertex } from "@millrace/shared";
import type { ReactElement } from "react";
import { EmptyState } from "../../../common/empty-state.tsx";
import { Legend } from "../../../common/legend.tsx";
import { DEPENDENCIES } from "../../../common/palette.ts";
import { Panel } from "../../../common/panel.tsx";
import { describePart, PartControls } from "./part-controls.tsx";
import { TpgPicture } from "./tpg-picture.tsx";
import { usePartNavigation } from "./use-part.ts";
import { MarkLegend, type Look } from "./vertex-mark.tsx";

export const EDGE_LEGEND = DEPENDENCIES.map(({ label, name, color, line }) => ({
  label: `${label} ${name.toLowerCase()}`,
  color,
  line,
}));

const FOLLOWED: Partial<Record<GraphFocus["kind"], string>> = {
  path: "on the path",
  key: "on the key",
  around: "of the transaction",
};

function finalLook({ state, isFollowed }: PartVertex): Look {
  if (state === "executed") return isFollowed ? "followed" : "committed";
  return state === "aborted" ? "undone" : state;
}

export function NoOperations(): ReactElement {
  return <EmptyState title="No operations here">Choose another part of the graph above.</EmptyState>;
}

interface TpgExplorerProps {
  summary: BatchSummary;
  record: BatchRecord | null | undefined;
  part: GraphPart;
}

/** Shows a readable part of a batch's graph, as it ended. */
export function TpgExplorer({ summary: { statistics, transactions }, record, part }: TpgExplorerProps): ReactElement {
  const { focus, selected } = usePartNavigation().view;
  const followed = FOLLOWED[focus.kind];
  const marks: [Look, string][] = [
    ["failed", "failed"],
    ["undone", "aborted with it"],
    ["skipped", "skipped"],
  ];
  const rebuilt = record?.graph === null && (
    <Tooltip label={`${record.strategy} builds no graph. This one was made afterwards from the batch's input.`}>
      <Badge color="orange" tabIndex={0}>
        Rebuilt
      </Badge>
    </Tooltip>
  );
  return (
    <Panel
      title="S-TPG"
      className="tpg-panel"
      aside={
        <Group gap="sm">
          {rebuilt}
          <Legend items={EDGE_LEGEND} />
        </Group>
      }
    >
      <Box px="sm">
        <PartControls part={part} hottestKeys={statistics.hottestKeys} transactions={transactions} />
      </Box>
      {part.vertices.length === 0 ? (
        <NoOperations />
      ) : (
        <>
          <Text size="xs" c="dimmed" px="sm" pt={8}>
            {describePart(part, focus, statistics.operations)}
          </Text>
          <TpgPicture part={part} lookOf={finalLook} selected={selected} />
          <Group px="sm" py={8} justify="space-between" style={{ gap: "2px 12px" }}>
            <MarkLegend items={followed ? [["followed", followed], ...marks] : marks} />
            <Text size="xs" c="dimmed">
              Click for details. Double-click to add the +neighbours.
            </Text>
          </Group>
        </>
      )}
    </Panel>
  );
}
