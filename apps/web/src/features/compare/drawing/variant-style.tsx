import { Group, Text } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { Symbols, type SymbolsProps } from "recharts";
import { truncate } from "../../../common/format.ts";
import { VARIANT_COLORS } from "../../../common/palette.ts";

export interface StyledVariant {
  /** Its place in the comparison, which settles its looks. */
  index: number;
  label: string;
  color: string;
  dash: string | undefined;
  /** A model's line has none. */
  shape: SymbolsProps["type"] | null;
}

// With 8 colours, 5 line styles and 7 shapes, two variants of one colour differ in both of the others.
const DASHES = [undefined, "7 3", "2 2", "9 3 2 3", "4 4"];
const SHAPES = ["circle", "square", "triangle", "diamond", "cross", "wye", "star"] as const;

export function styleVariant(label: string, index: number): StyledVariant {
  const pick = <Item,>(items: readonly Item[]): Item => items[index % items.length];
  return { index, label, color: pick(VARIANT_COLORS), dash: pick(DASHES), shape: pick(SHAPES) };
}

export function shortLabel({ label }: StyledVariant): string {
  return truncate(label, 26);
}

export function Marker({ variant, x, y }: { variant: StyledVariant; x: number; y: number }): ReactNode {
  return variant.shape && <Symbols type={variant.shape} cx={x} cy={y} size={44} fill={variant.color} />;
}

export function VariantSwatch({ variant }: { variant: StyledVariant }): ReactElement {
  return (
    <svg width={30} height={12} aria-hidden style={{ flex: "none" }}>
      <line x2={30} y1={6} y2={6} stroke={variant.color} strokeWidth={1.75} strokeDasharray={variant.dash} />
      <Marker variant={variant} x={15} y={6} />
    </svg>
  );
}

export function VariantName({ variant }: { variant: StyledVariant }): ReactElement {
  return (
    <Group component="span" gap={6} wrap="nowrap">
      <VariantSwatch variant={variant} />
      <Text span inherit>
        {variant.label}
      </Text>
    </Group>
  );
}
