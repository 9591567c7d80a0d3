import { Box, Group, Text } from "@mantine/core";
import type { HistoryPoint, Shares } from "millrace/router";
import type { ReactElement } from "react";
import { PLOT_INSET_PX } from "../../../common/chart/plot-options.ts";
import { formatMoment } from "../../../common/chart/units.ts";
import { formatShare } from "../../../common/format.ts";
import { Legend } from "../../../common/legend.tsx";
import { percentAlong } from "./moves.ts";
import { stretchesOf, totalShares } from "./stretches.ts";
import { useTimeline } from "./use-history.ts";

/** About what a letter takes of a narrow band, in percent. */
const LETTER_WIDTH = 0.8;

interface BandProps {
  /** What is chosen, such as `Strategy`. */
  subject: string;
  /** What the shares are of, unless it is time. */
  countedBy?: string;
  /** All that can be chosen, which fixes each one's colour. */
  choices: readonly string[];
  of: (point: HistoryPoint) => Shares | undefined;
}

/** Neighbours in a list of choices differ in lightness as well as hue. None is red, which would say "fault". */
function bandColor(index: number): string {
  return `oklch(${index % 2 ? 0.86 : 0.74} 0.09 ${90 + ((index * 89 + 60) % 230)})`;
}

/** Lines up under a chart, and says what was mostly in force along it. The legend has the share of every choice. */
export function Band({ subject, countedBy, choices, of }: BandProps): ReactElement {
  const { points, range } = useTimeline();
  const colorOf = (choice: string): string => (choice === "serial" ? "#ced4da" : bandColor(choices.indexOf(choice)));
  const shares = totalShares(points.map(of));
  const total = shares.reduce((sum, [, share]) => sum + share, 0);
  const items = shares.map(([choice, share]) => ({
    label: `${choice} ${formatShare(share, total)}`,
    color: colorOf(choice),
  }));
  return (
    <Box pl={PLOT_INSET_PX.left} pr={PLOT_INSET_PX.right} pb={8}>
      <div role="list" aria-label={`${subject} over time`} className="chart-band">
        {stretchesOf(points, of).map(({ choice, fromAt, toAt }, index) => {
          const [left, right] = [percentAlong(range, fromAt), percentAlong(range, toAt)];
          const label = `${choice}: ${formatMoment(fromAt)} to ${formatMoment(toAt)}`;
          const style = { left: `${left}%`, width: `${right - left}%`, background: colorOf(choice) };
          return (
            <div key={index} role="listitem" title={label} aria-label={label} style={style}>
              {right - left > choice.length * LETTER_WIDTH && choice}
            </div>
          );
        })}
      </div>
      <Group gap="sm" wrap="nowrap" align="start">
        <Text size="xs" c="dimmed" flex="none">
          {countedBy ? `${subject}, by ${countedBy}` : subject}:
        </Text>
        <Legend items={items} />
      </Group>
    </Box>
  );
}
