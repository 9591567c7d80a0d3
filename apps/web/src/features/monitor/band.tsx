import { Box, Group, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { Legend } from "../../common/legend.tsx";
import { PLOT_INSET_PX } from "./chart-frame.tsx";

export interface Slot<Choice extends string> {
  choice: Choice;
  /** Its width, relative to the others'. */
  weight: number;
  /** Where it starts and ends, in words. */
  from: string;
  to: string;
}

interface BandProps<Choice extends string> {
  /** What is chosen, such as `Strategy`. */
  subject: string;
  label: string;
  slots: Slot<Choice>[];
  colorOf: (choice: Choice) => string;
}

/** Lines up under a chart, and says what was in force along it. Each stretch is labelled as well as coloured. */
export function Band<Choice extends string>({ subject, label, slots, colorOf }: BandProps<Choice>): ReactElement {
  const stretches: Slot<Choice>[] = [];
  for (const slot of slots) {
    const last = stretches.at(-1);
    if (last?.choice === slot.choice) Object.assign(last, { to: slot.to, weight: last.weight + slot.weight });
    else stretches.push({ ...slot });
  }
  const totalWeight = slots.reduce((sum, { weight }) => sum + weight, 0);
  const choices = [...new Set(stretches.map(({ choice }) => choice))];
  return (
    <Box pl={PLOT_INSET_PX.left} pr={PLOT_INSET_PX.right} pb={8}>
      <Group role="list" aria-label={label} gap={0} wrap="nowrap" mb={6} bdrs={3} style={{ overflow: "hidden" }}>
        {stretches.map(({ choice, weight, from, to }, index) => (
          <Text
            key={index}
            role="listitem"
            title={`${choice}: ${from} to ${to}`}
            aria-label={`${choice}: ${from} to ${to}`}
            flex={`${weight} 1 0`}
            miw={0}
            h={18}
            lh="18px"
            fz={11}
            ta="center"
            c="#1f2328"
            bg={colorOf(choice)}
            truncate
          >
            {weight / totalWeight > choice.length / 110 && choice}
          </Text>
        ))}
      </Group>
      <Group gap="sm" wrap="nowrap" align="start">
        <Text size="xs" c="dimmed">
          {subject}:
        </Text>
        <Legend items={choices.map((choice) => ({ label: choice, color: colorOf(choice) }))} />
      </Group>
    </Box>
  );
}

/** Neighbours in a list of choices differ in lightness as well as hue. */
export function bandColor(index: number): string {
  return `oklch(${index % 2 ? 0.86 : 0.74} 0.09 ${(index * 137 + 110) % 360})`;
}
