import { Anchor, Group, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { RunDetail } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { isActive } from "../../api/live.ts";
import { runPath } from "../../common/paths.ts";
import { useFlow } from "../topology/use-flow.ts";
import { glancesOf, type Glance } from "./glances.ts";

function GlanceText({ glance: { label, value, detail, needsAttention } }: { glance: Glance }): ReactElement {
  return (
    <Text role="group" aria-label={label} size="xs" c="dimmed" style={{ fontVariantNumeric: "tabular-nums" }}>
      {label}{" "}
      <Text span inherit fw={600} c={needsAttention ? "orange" : "var(--mantine-color-text)"}>
        {needsAttention && <IconAlertTriangle size={12} aria-label="Needs attention" style={{ marginBottom: -1 }} />}{" "}
        {value}
      </Text>
      {detail && ` · ${detail}`}
    </Text>
  );
}

/** A run's health in one line. The Health page has the rest. */
export function HealthStrip({ run }: { run: RunDetail }): ReactNode {
  const { data, error } = useFlow(run);
  if (data === null && !isActive(run)) return null;
  return (
    <section aria-label="Health" className="panel">
      <Group px="md" py={7} wrap="nowrap" align="baseline">
        <Group flex={1} style={{ gap: "2px 24px" }}>
          {data ? (
            glancesOf(run, data).map((glance) => <GlanceText key={glance.label} glance={glance} />)
          ) : (
            <Text size="xs" c="dimmed">
              {error
                ? `The operators' figures could not be loaded: ${error.message}`
                : "Waiting for the first figures…"}
            </Text>
          )}
        </Group>
        <Anchor component={Link} to={`${runPath(run)}/health`} size="xs" aria-label="Details of the run's health">
          Details
        </Anchor>
      </Group>
    </section>
  );
}
