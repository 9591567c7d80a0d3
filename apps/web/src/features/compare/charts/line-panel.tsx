import type { ComponentProps, ReactElement } from "react";
import { countOf } from "../../../common/format.ts";
import { ChartPanel, variantLegend } from "../drawing/chart-panel.tsx";
import { LinePlot } from "../drawing/line-plot.tsx";

interface LinePanelProps extends Omit<ComponentProps<typeof LinePlot>, "label" | "width"> {
  title: string;
  note: string;
}

export function LinePanel({ title, note, ...plot }: LinePanelProps): ReactElement {
  const named = plot.series.filter(({ isFaint }) => !isFaint).map(({ variant }) => variant);
  const faint = plot.series.length - named.length;
  return (
    <ChartPanel
      title={title}
      note={faint > 0 ? `${note} Faint: ${countOf(faint, "other variant")}.` : note}
      legend={variantLegend(named)}
    >
      {(width) => <LinePlot label={title} width={width} {...plot} />}
    </ChartPanel>
  );
}
