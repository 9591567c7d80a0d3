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

/** For the states of a vertex in a replay. Their shapes differ too. */
export const VERTEX_COLORS = { ready: "#d98600", executed: "#2f9483" };

export const THROUGHPUT_COLOR = "#4c6ef5";
/** For the series beside it. */
export const SERIES_COLORS = { second: "#e8890c", third: "#12a594", model: "#868e96", failure: "#cc6677" };

export const PERCENTILES = [
  { label: "p50", color: "#868e96", line: "dotted" },
  { label: "p95", color: "#b197fc", line: "dashed" },
  { label: "p99", color: "#845ef7", line: "solid" },
] as const;

/** For the variants of a comparison: Okabe and Ito's, with those that vanish on white or on black moved inwards. */
export const VARIANT_COLORS = ["#1a7fc1", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#868e96", "#a39a1e"];

/** The stages of one call to a database, in order. */
export const CALL_STAGE_COLORS = { blocked: "#aa4466", inFlight: "#44aa99", held: "#ddcc77" };

/** One hue, ever further from the theme's background, so that it reads in grey too. */
export const HEAT_COLORS = {
  light: ["#f7fafd", "#e1edf8", "#b9d6ee", "#73aedb", "#1561a5"],
  dark: ["#26282b", "#262f39", "#243c54", "#205482", "#1976cc"],
};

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
