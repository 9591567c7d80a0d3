import { Box, Group, Text } from "@mantine/core";
import { memo, type ReactElement } from "react";
import { formatMoment } from "../../common/chart/units.ts";
import { Panel } from "../../common/panel.tsx";
import { useTimeline } from "./history/use-history.ts";

const MAX_LISTED = 50;

/** The charts' marks, in words. */
export const ChangesPanel = memo(function ChangesPanel(): ReactElement {
  const { marks } = useTimeline();
  const listed = marks.slice(-MAX_LISTED).reverse();
  return (
    <Panel title="Changes" note={`in the charts' range${marks.length > MAX_LISTED ? `, the last ${MAX_LISTED}` : ""}`}>
      {listed.length === 0 ? (
        <Text size="xs" c="dimmed" px="sm" pb="sm">
          None. Changes of settings, generators and queries show here, as do pauses, deploys and restarts.
        </Text>
      ) : (
        <Box component="ol" m={0} px="sm" pb="sm" mah={140} tabIndex={0} style={{ overflowY: "auto" }}>
          {listed.map(({ at, text }, index) => (
            <Group key={index} component="li" gap="sm" wrap="nowrap" align="baseline" fz="xs" mb={2}>
              <Text inherit c="dimmed" flex="none" style={{ fontVariantNumeric: "tabular-nums" }}>
                {formatMoment(at)}
              </Text>
              <span style={{ overflowWrap: "anywhere" }}>{text}</span>
            </Group>
          ))}
        </Box>
      )}
    </Panel>
  );
});
