import type { ComparisonPoint, ComparisonResult } from "@millrace/shared";
import type { ReactElement, ReactNode } from "react";
import { formatDuration } from "../../../common/format.ts";
import { useCanvasColors } from "../../../common/palette.ts";
import { fittingAxis } from "../drawing/axis.ts";
import type { Series } from "../drawing/line-marks.tsx";
import { variantsOf, varies } from "./entries.ts";
import { HeatMap } from "./heat-map.tsx";
import { LinePanel } from "./line-panel.tsx";
import { direction, METRICS, type Metric } from "./metrics.ts";
import { equationOf } from "./model-chart.tsx";
import { sweepAxis, sweepName, sweepPhrase } from "./sweep-axis.ts";

/** The schemes meet where they are slow, and that is the place to see. */
const MODEL_LOG_RATIO = 5;

interface SweepChartsProps {
  result: ComparisonResult;
  /** A place in the result's sweeps. */
  sweep: number;
  lines: number[];
}

/** One line for each equation that a variant follows. */
function modelSeries(result: ComparisonResult, points: Placed[], color: string): Series[] {
  return ([1, 2] as const).flatMap((equation) => {
    const follower = result.variants.findIndex((variant) => equationOf(variant) === equation);
    const modelled = points.flatMap(({ x, measurements }) => {
      const invocation = measurements[follower]?.invocation;
      return invocation ? [{ x, y: invocation.modelThroughput }] : [];
    });
    const [label, dash] = equation === 1 ? ["Model, one at a time", undefined] : ["Model, overlapping", "5 3"];
    const variant = { index: -equation, label, color, dash, shape: null };
    return modelled.length > 0 ? [{ variant, points: modelled, isFaint: false }] : [];
  });
}

type Placed = ComparisonPoint & { x: number };

function SweepCurves({ result, sweep, lines, metric }: SweepChartsProps & { metric: Metric }): ReactNode {
  const { text } = useCanvasColors();
  const { axis, placeOf, valueAt } = sweepAxis(result.sweeps[sweep]);
  const name = sweepName(result.sweeps[sweep]);
  const points = result.points
    .filter((point) => point.sweep === sweep)
    .map((point) => ({ ...point, x: placeOf(point.value!) }))
    .sort((a, b) => a.x - b.x);

  const measured: Series[] = variantsOf(result).map((variant) => ({
    variant,
    isFaint: !lines.includes(variant.index),
    points: points.flatMap(({ x, measurements }) => {
      const spread = metric.of(measurements[variant.index]);
      return spread ? [{ x, y: spread.median, range: [spread.min, spread.max] as [number, number] }] : [];
    }),
  }));
  const model = metric === METRICS.throughput && varies(result, "scheme") ? modelSeries(result, points, text) : [];
  const series = [...measured, ...model].filter((each) => each.points.length > 0);
  if (series.length === 0) return null;

  const simulatedMs = points[0].measurements[0].invocation?.simulatedRoundTripMs;
  const notes = [
    `The median, and from the least to the most of the rounds. ${direction(metric)}`,
    model.length > 0 && "The paper's model is at the times measured for each value.",
    simulatedMs && `${formatDuration(simulatedMs)} of the round trip is simulated.`,
  ];
  return (
    <LinePanel
      title={`${metric.title} by ${sweepPhrase(result.sweeps[sweep])}`}
      note={notes.filter(Boolean).join(" ")}
      xAxis={axis}
      yAxis={fittingAxis(
        metric.axisTitle,
        series.flatMap((each) => each.points.flatMap(({ y, range }) => range ?? y)),
        model.length > 0 ? MODEL_LOG_RATIO : undefined,
      )}
      series={series}
      formatX={valueAt}
      describeX={(x) => `${name}: ${valueAt(x)}`}
      describeY={metric.format}
    />
  );
}

export function SweepCharts(props: SweepChartsProps): ReactElement {
  const { result, sweep } = props;
  const goal = METRICS[result.goal];
  const name = sweepName(result.sweeps[sweep]);
  const columns = result.points
    .filter((point) => point.sweep === sweep)
    .map(({ value, measurements, verdict }) => ({
      label: value!,
      values: measurements.map((each) => goal.of(each)?.median ?? null),
      winner: verdict.winner,
    }));
  return (
    <>
      {[...new Set([goal, METRICS.throughput])].map((metric) => (
        <SweepCurves key={metric.title} {...props} metric={metric} />
      ))}
      <HeatMap
        title={`Heat map by ${sweepPhrase(result.sweeps[sweep])}`}
        note={`${goal.title}, as the median of the rounds.`}
        axisTitle={name}
        variants={variantsOf(result)}
        columns={columns}
        metric={goal}
      />
    </>
  );
}
