import { Anchor, Badge, Stack, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { Panel } from "../../common/panel.tsx";
import { describeStrategy, explainChoice } from "./explain-choice.ts";
import { describeSpeedup, explainLimits, type BatchFigures } from "./explain-limits.ts";
import { usePartNavigation } from "./graph/use-part.ts";

/** The batch in plain words. `linked` if its graph can be shown. */
export function Explanation({ figures, linked }: { figures: BatchFigures; linked: boolean }): ReactElement {
  const { searchFor } = usePartNavigation();
  const { record } = figures;
  const limits = explainLimits(figures);
  return (
    <div className="batch-columns">
      {record && (
        <Panel title={`Why ${record.strategy}`} aside={record.decision?.trial && <Badge color="grape">Trial</Badge>}>
          <Stack gap={4} px="sm" pb="sm">
            <Text size="sm">{explainChoice(record)}</Text>
            <Text size="xs" c="dimmed">
              {describeStrategy(record.strategy)}
            </Text>
          </Stack>
        </Panel>
      )}
      <Panel title="What limits the speed-up">
        <Stack gap={4} px="sm" pb="sm">
          {limits.map(({ title, text, focus }) => (
            <Text key={title} size="sm">
              <b>{title}.</b> {text}{" "}
              {focus && linked && (
                <Anchor component={Link} to={{ search: searchFor(focus) }} preventScrollReset inherit>
                  Show it
                </Anchor>
              )}
            </Text>
          ))}
          {limits.length === 0 && (
            <Text size="sm">
              {figures.statistics === null
                ? "That takes the batch's graph, which it didn't build."
                : record
                  ? "Only the number of threads: little time went to anything but useful work."
                  : "Not the shape of its graph."}
            </Text>
          )}
          <Text size="xs" c="dimmed">
            {describeSpeedup(figures)}
          </Text>
        </Stack>
      </Panel>
    </div>
  );
}
