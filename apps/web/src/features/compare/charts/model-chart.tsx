import type { ComparedVariant, InvocationMeasurement } from "@millrace/shared";
import type { ReactNode } from "react";
import { formatCount, formatDuration, formatRate, formatShare } from "../../../common/format.ts";
import { useCanvasColors } from "../../../common/palette.ts";
import { fittingAxis, type Scale } from "../drawing/axis.ts";
import { ChartPanel } from "../drawing/chart-panel.tsx";
import { Key } from "../drawing/key.tsx";
import { RowPlot } from "../drawing/row-plot.tsx";
import { having, type Entry } from "./entries.ts";

/** The paper's equation 1 is for one call at a time, and 2 for calls that overlap. */
export function equationOf({ settings }: ComparedVariant): 1 | 2 {
  return settings.scheme === "stsi" ? 1 : 2;
}

function describeTimes({ times, simulatedRoundTripMs, prediction }: InvocationMeasurement): string {
  const simulated = simulatedRoundTripMs > 0 ? ` (${formatDuration(simulatedRoundTripMs)} simulated)` : "";
  return [
    `N = ${formatCount(prediction.calls)} calls`,
    `i = ${formatDuration(times.intervalMs)} apart`,
    `t = ${formatDuration(times.transactionMs)} of work in each`,
    `d = ${formatDuration(times.roundTripMs)} there and back${simulated}`,
  ].join(", ");
}

export function ModelChart({ entries }: { entries: Entry[] }): ReactNode {
  const { text, border } = useCanvasColors();
  const measured = having(entries, ({ invocation }) => invocation);
  if (measured.length === 0) return null;
  const axis = fittingAxis(
    "Events a second",
    measured.flatMap(({ value, measurement }) => [value.modelThroughput, measurement.throughput.median]),
  );
  const rows = measured.map(({ variant, value: { modelThroughput }, measurement }) => {
    const { median } = measurement.throughput;
    return {
      variant,
      figure: `${formatShare(median, modelThroughput)} of the model`,
      details: `Measured: ${formatRate(median)}\nModel: ${formatRate(modelThroughput)}`,
      draw: (x: Scale) => (
        <>
          <path d={`M${x(median)},0H${x(modelThroughput)}`} stroke={variant.color} strokeDasharray="2 2" />
          <circle data-mark="median" cx={x(median)} r={5} fill={variant.color} />
          <path data-mark="model" d={`M${x(modelThroughput)},-9v18`} stroke={text} strokeWidth={1.5} />
        </>
      ),
    };
  });
  const legend = [
    { label: "Measured", swatch: <Key path="M4,6a5,5 0 1 0 10,0a5,5 0 1 0 -10,0" fill={border} /> },
    {
      label: "Model: N calls take (N − 1)·i + t + d, with i at least t + d under stsi",
      swatch: <Key path="M9,0v12" stroke={text} />,
    },
  ];
  const note = `${describeTimes(measured[0].value)}. The model has no bound on calls in flight.`;
  return (
    <ChartPanel title="Model and measurement" note={note} legend={legend}>
      {(width) => <RowPlot label="Model and measurement" width={width} axis={axis} rows={rows} />}
    </ChartPanel>
  );
}
