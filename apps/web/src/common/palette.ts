import { useComputedColorScheme } from "@mantine/core";
import type { GraphEdge, TimeBreakdownMs } from "@millrace/shared";

export const FONT_FAMILY = "Inter Variable, system-ui, sans-serif";
export const MONOSPACE_FAMILY = "ui-monospace, SFMono-Regular, Menlo, Consolas, DejaVu Sans Mono, monospace";

export type LineStyle = "solid" | "dashed" | "dotted";

interface DependencyStyle {
  kind: GraphEdge["kind"];
  label: string;
  name: string;
  meaning: string;
  color: string;
  line: LineStyle;
}

/** Okabe and Ito's colours, which colour-blind readers can tell apart. The line style says the same again. */
export const DEPENDENCIES: readonly DependencyStyle[] = [
  {
    kind: "td",
    label: "TD",
    name: "Temporal",
    meaning: "A later operation on the same key",
    color: "#1a85c4",
    line: "solid",
  },
  {
    kind: "ld",
    label: "LD",
    name: "Logical",
    meaning: "Operations that commit or abort together",
    color: "#009e73",
    line: "dotted",
  },
  {
    kind: "pd",
    label: "PD",
    name: "Parametric",
    meaning: "An operation that uses another's result",
    color: "#d55e00",
    line: "dashed",
  },
];

/** From Paul Tol's muted scheme, in stacking order. */
export const TIME_PARTS: readonly { part: keyof TimeBreakdownMs; label: string; color: string }[] = [
  { part: "useful", label: "Useful", color: "#44aa99" },
  { part: "construction", label: "Construction", color: "#ddcc77" },
  { part: "exploration", label: "Exploration", color: "#88ccee" },
  { part: "abort", label: "Abort", color: "#aa4466" },
];

export const THROUGHPUT_COLOR = "#4c6ef5";
/** For the series beside it. */
export const SERIES_COLORS = { second: "#e8890c", third: "#12a594", model: "#868e96", failure: "#cc6677" };

export const PERCENTILES = [
  { label: "p50", color: "#868e96", line: "dotted" },
  { label: "p95", color: "#b197fc", line: "dashed" },
  { label: "p99", color: "#845ef7", line: "solid" },
] as const;

/** Plain colours for canvases, which can't read CSS variables. */
export interface CanvasColors {
  text: string;
  dimmed: string;
  background: string;
  fill: string;
  border: string;
  accent: string;
  accentFill: string;
  failure: string;
}

const CANVAS_COLORS: Record<"light" | "dark", CanvasColors> = {
  light: {
    text: "#1f2328",
    dimmed: "#656d76",
    background: "#ffffff",
    fill: "#f1f3f5",
    border: "#9aa3ad",
    accent: "#1971c2",
    accentFill: "#e7f5ff",
    failure: "#aa4466",
  },
  dark: {
    text: "#e4e4e4",
    dimmed: "#a0a4aa",
    background: "#242424",
    fill: "#333333",
    border: "#777777",
    accent: "#4dabf7",
    accentFill: "#1b3348",
    failure: "#e07a9c",
  },
};

export function useCanvasColors(): CanvasColors {
  return CANVAS_COLORS[useComputedColorScheme("light", { getInitialValueInEffect: false })];
}
