import type { ComparisonPoint, ComparisonResult } from "@millrace/shared";
import type { ReactNode } from "react";
import { variantsOf } from "./entries.ts";
import { HeatMap } from "./heat-map.tsx";
import { METRICS } from "./metrics.ts";
import { rateBetween } from "./phase-rates.ts";

const QUARTERS = ["First", "Second", "Third", "Fourth"];

/** Which strategy suits which stretch of the input: its phases if it has any, and otherwise its quarters. */
export function PhaseHeatMap({ result, point }: { result: ComparisonResult; point: ComparisonPoint }): ReactNode {
  const { batches } = point.measurements[0];
  if (batches.length < QUARTERS.length) return null;
  const quarter = batches.at(-1)!.transactions / QUARTERS.length;
  const hasPhases = result.phases.length > 0;
  const phases = hasPhases ? result.phases : QUARTERS.map((name, nth) => ({ name, transactions: (nth + 1) * quarter }));
  const columns = phases.map(({ name, transactions }, nth) => ({
    label: name,
    values: point.measurements.map((each) =>
      rateBetween(each.batches, phases[nth - 1]?.transactions ?? 0, transactions),
    ),
    winner: null,
  }));
  return (
    <HeatMap
      title="Heat map along the input"
      note="Transactions a second, in the median round."
      axisTitle={hasPhases ? "Phase" : "Quarter of the transactions"}
      variants={variantsOf(result)}
      columns={columns}
      metric={METRICS.throughput}
    />
  );
}
