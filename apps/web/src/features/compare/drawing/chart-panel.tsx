import { ActionIcon, Box, Group, Menu, Text } from "@mantine/core";
import { useElementSize, useMergedRef } from "@mantine/hooks";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { createContext, use, useRef, type ReactElement, type ReactNode } from "react";
import { ErrorAlert } from "../../../common/error-alert.tsx";
import { useCanvasColors } from "../../../common/palette.ts";
import { Panel } from "../../../common/panel.tsx";
import { saveFile } from "../../../common/save-file.ts";
import { toPng, toSvg } from "./chart-image.ts";
import { FONT_SIZE } from "./text-width.ts";
import { VariantSwatch, type StyledVariant } from "./variant-style.tsx";

export interface LegendEntry {
  label: string;
  /** An `svg` element. */
  swatch: ReactElement;
}

/** What a saved image says of where it came from, and how its file's name starts. */
export const ImageOrigin = createContext({ caption: "", fileStem: "chart" });

export function variantLegend(variants: StyledVariant[]): LegendEntry[] {
  return variants.map((variant) => ({ label: variant.label, swatch: <VariantSwatch variant={variant} /> }));
}

interface ChartPanelProps {
  title: string;
  /** How to read it. */
  note: string;
  legend: LegendEntry[];
  controls?: ReactNode;
  isWide?: boolean;
  /** Draws one `svg` element, in plain colours so that it can leave the page. */
  children: (width: number) => ReactNode;
}

export function ChartPanel({ title, note, legend, controls, isWide, children }: ChartPanelProps): ReactElement {
  const { caption, fileStem } = use(ImageOrigin);
  const colors = useCanvasColors();
  const { ref: sizeRef, width } = useElementSize<HTMLDivElement>();
  const plotRef = useRef<HTMLDivElement>(null);
  const ref = useMergedRef(sizeRef, plotRef);
  const legendRef = useRef<HTMLDivElement>(null);

  const saving = useMutation({
    async mutationFn(format: "svg" | "png") {
      const swatches = legendRef.current!.querySelectorAll("svg");
      const svg = await toSvg({
        title,
        notes: [caption, note],
        plot: plotRef.current!.querySelector("svg[aria-label]")!,
        legend: legend.map(({ label }, index) => ({ label, swatch: swatches[index] })),
        colors,
      });
      const name = `${fileStem}-${title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-")}.${format}`;
      saveFile(name, format === "svg" ? svg : await toPng(svg));
    },
  });

  const aside = (
    <Group gap="sm">
      {controls}
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" size="sm" aria-label={`Save ${title} as an image`}>
            <IconDownload size={15} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => saving.mutate("svg")}>Save as SVG</Menu.Item>
          <Menu.Item onClick={() => saving.mutate("png")}>Save as PNG</Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );

  return (
    <Panel title={title} aside={aside} style={{ flex: isWide ? "1 1 100%" : "1 1 max(40%, 440px)" }}>
      <Text size="xs" c="dimmed" px="sm" mt={-8} mb={8}>
        {note}
      </Text>
      <ErrorAlert title="The image was not saved" error={saving.error} />
      <Box ref={ref} mx="sm" fz={FONT_SIZE}>
        {width > 0 && children(Math.floor(width))}
      </Box>
      <Group ref={legendRef} px="sm" pt={4} pb={10} style={{ gap: "2px 14px" }}>
        {legend.map(({ label, swatch }) => (
          <Group key={label} gap={5} wrap="nowrap">
            {swatch}
            <Text size="xs" c="dimmed">
              {label}
            </Text>
          </Group>
        ))}
      </Group>
    </Panel>
  );
}
