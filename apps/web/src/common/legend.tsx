import { Group, Text } from "@mantine/core";
import type { ReactElement } from "react";
import type { LineStyle } from "./palette.ts";

export const DASH_PATTERNS: Record<LineStyle, string | undefined> = { solid: undefined, dashed: "6 3", dotted: "2 2" };

export interface LegendItem {
  label: string;
  color: string;
  /** Without one, the swatch is a square. */
  line?: LineStyle;
}

export function Swatch({ color, line }: Omit<LegendItem, "label">): ReactElement {
  return (
    <svg width={line ? 22 : 10} height={10} aria-hidden style={{ flex: "none" }}>
      {line ? (
        <line x2={22} y1={5} y2={5} stroke={color} strokeWidth={2} strokeDasharray={DASH_PATTERNS[line]} />
      ) : (
        <rect width={10} height={10} rx={2} fill={color} />
      )}
    </svg>
  );
}

export function Legend({ items }: { items: readonly LegendItem[] }): ReactElement {
  return (
    <Group style={{ gap: "2px 12px" }}>
      {items.map(({ label, color, line }) => (
        <Group key={label} gap={5} wrap="nowrap">
          <Swatch color={color} line={line} />
          <Text size="xs" c="dimmed">
            {label}
          </Text>
        </Group>
      ))}
    </Group>
  );
}
