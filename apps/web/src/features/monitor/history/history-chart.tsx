import type { HistoryPoint } from "millrace/router";
import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import type { SeriesStyle } from "../../../common/chart/plot-options.ts";
import { TimeChart } from "../../../common/chart/time-chart.tsx";
import { FORMATS, type Unit } from "../../../common/chart/units.ts";
import { NO_VALUE } from "../../../common/format.ts";
import { Swatch } from "../../../common/legend.tsx";
import { Panel } from "../../../common/panel.tsx";
import { ChartMarks } from "./chart-marks.tsx";
import { ChartSurface } from "./chart-surface.tsx";
import { usePointed } from "./cursor.ts";
import { useTimeline } from "./use-history.ts";
import "./charts.css";

export interface Series extends SeriesStyle {
  /** Says exactly what is measured. */
  hint?: string;
  /** Undefined where it wasn't measured. */
  of: (point: HistoryPoint) => number | undefined;
}

function formatValue(value: number | undefined, unit: Unit): string {
  return value === undefined ? NO_VALUE : FORMATS[unit](value);
}

interface ReadoutProps {
  unit: Unit;
  series: readonly Series[];
  hidden: readonly string[];
  onHide: (labels: string[]) => void;
}

/** A legend with each series' figure at the cursor, or else its present one. A click hides the series. */
function Readout({ unit, series, hidden, onHide }: ReadoutProps): ReactElement {
  const { cursor, points, isFollowing } = useTimeline();
  const pointed = usePointed(cursor, points);
  return (
    <div className="chart-readout">
      {series.map(({ label, hint, color, line, of }) => {
        // Some figures come less often than the shortest points end.
        const point = pointed ?? points.slice(-2).findLast((each) => of(each) !== undefined);
        const isShown = !hidden.includes(label);
        const toggle = (): void => onHide(isShown ? [...hidden, label] : hidden.filter((other) => other !== label));
        return (
          <button key={label} type="button" title={hint} aria-pressed={isShown} onClick={toggle}>
            <Swatch color={color} line={line} />
            {label} <b>{(pointed ?? isFollowing) && formatValue(point && of(point), unit)}</b>
          </button>
        );
      })}
    </div>
  );
}

interface HistoryChartProps {
  title: string;
  note?: string;
  unit: Unit;
  series: readonly Series[];
  /** Makes it a leading chart, which also names the changes. */
  band?: ReactNode;
}

/** A chart on the time axis that all of a run's share. */
export function HistoryChart({ title, note, unit, series, band }: HistoryChartProps): ReactElement {
  const { points, range } = useTimeline();
  const [hidden, setHidden] = useState<string[]>([]);
  const drawn = useMemo(
    () =>
      series.filter(({ label }) => !hidden.includes(label)).map((each) => ({ ...each, values: points.map(each.of) })),
    [series, hidden, points],
  );
  const describe = (point: HistoryPoint): string =>
    series.map(({ label, of }) => `${label} ${formatValue(of(point), unit)}`).join(", ");
  const isLeading = band !== undefined;
  const readout = <Readout unit={unit} series={series} hidden={hidden} onHide={setHidden} />;
  return (
    <Panel title={title} note={note} aside={isLeading && readout}>
      <div style={{ position: "relative", marginTop: isLeading ? 8 : 0 }}>
        <TimeChart
          label={title}
          unit={unit}
          intervals={points}
          series={drawn}
          range={range}
          height={isLeading ? 160 : 140}
        />
        <ChartMarks isLabelled={isLeading} />
        <ChartSurface title={title} describe={describe} />
      </div>
      {isLeading ? band : <div className="chart-footer">{readout}</div>}
    </Panel>
  );
}
