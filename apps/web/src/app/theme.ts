import { createTheme, type CSSVariablesResolver } from "@mantine/core";
import { FONT_FAMILY, MONOSPACE_FAMILY } from "../common/palette.ts";

const compact = { defaultProps: { size: "xs" } };

export const theme = createTheme({
  primaryColor: "blue",
  primaryShade: 8,
  defaultRadius: "sm",
  fontFamily: FONT_FAMILY,
  fontFamilyMonospace: MONOSPACE_FAMILY,
  fontSizes: { xs: "0.78rem", sm: "0.85rem", md: "0.95rem" },
  headings: { fontWeight: "600" },
  components: {
    Button: compact,
    TextInput: compact,
    PasswordInput: compact,
    NumberInput: compact,
    NativeSelect: compact,
    FileInput: compact,
    SegmentedControl: compact,
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600 } },
    Table: { defaultProps: { fz: "xs", verticalSpacing: 5, horizontalSpacing: "sm", tabularNums: true } },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } }, styles: { title: { fontWeight: 600 } } },
    Loader: { defaultProps: { role: "img", "aria-label": "Loading" } },
    Tooltip: { defaultProps: { fz: "xs", openDelay: 300 } },
  },
});

/** Mantine's own shades fall short of a contrast of 4.5. `ink` is for text on white or on a tint, `fill` for under white text. */
const HUES = {
  red: { ink: "#a61e1e", fill: "#c92a2a" },
  orange: { ink: "#9a3d05", fill: "#c2410c" },
  yellow: { ink: "#7a4f00", fill: "#946200" },
  green: { ink: "#1e6630", fill: "#237a35" },
  teal: { ink: "#066649", fill: "#087f5b" },
  cyan: { ink: "#095e6e", fill: "#0b7285" },
  blue: { ink: "#14538f", fill: "#1971c2" },
  indigo: { ink: "#2f44ac", fill: "#3b5bdb" },
  violet: { ink: "#5234ab", fill: "#6741d9" },
  grape: { ink: "#7a258e", fill: "#9c36b5" },
  pink: { ink: "#961a45", fill: "#c2255c" },
};

function hueVariables(scheme: "light" | "dark"): Record<string, string> {
  const tint = (fill: string, percent: number): string =>
    `color-mix(in srgb, ${fill} ${percent}%, var(--mantine-color-body))`;
  return Object.fromEntries(
    Object.entries(HUES).flatMap(([hue, { ink, fill }]) => {
      const name = `--mantine-color-${hue}`;
      const text = scheme === "light" ? ink : `var(${name}-3)`;
      return [
        [`${name}-filled`, fill],
        [`${name}-filled-hover`, ink],
        // Mantine's tints are loud on a dark page.
        ...(scheme === "dark"
          ? [
              [`${name}-light`, tint(fill, 26)],
              [`${name}-light-hover`, tint(fill, 34)],
            ]
          : []),
        [`${name}-text`, text],
        [`${name}-outline`, text],
        [`${name}-light-color`, scheme === "light" ? ink : `var(${name}-0)`],
      ];
    }),
  );
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...hueVariables("light"),
    "--mantine-color-dimmed": "#525a64",
    "--mantine-color-placeholder": "#6b737c",
    "--mantine-color-anchor": "#1864ab",
    "--mantine-color-error": HUES.red.fill,
    "--page-background": "#f6f7f9",
    "--line-color": "#e1e4e8",
  },
  dark: {
    ...hueVariables("dark"),
    "--mantine-color-dimmed": "#a8adb3",
    "--mantine-color-placeholder": "#979ca3",
    "--mantine-color-error": "var(--mantine-color-red-4)",
    "--page-background": "#1a1a1a",
    "--line-color": "#3b3b3b",
  },
});
