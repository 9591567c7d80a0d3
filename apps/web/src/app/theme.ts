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
    Tooltip: { defaultProps: { fz: "xs", openDelay: 300 } },
  },
});

/** Mantine's dimmed text is too faint to read at small sizes. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { "--mantine-color-dimmed": "#656d76", "--page-background": "#f6f7f9", "--line-color": "#e1e4e8" },
  dark: { "--mantine-color-dimmed": "#a0a4aa", "--page-background": "#1a1a1a", "--line-color": "#3b3b3b" },
});
