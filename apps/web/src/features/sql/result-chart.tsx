import { Box, Group, NativeSelect } from "@mantine/core";
import type { SqlResult } from "@millrace/shared";
import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import { Bar, Line, type XAxisProps } from "recharts";
import { Legend } from "../../common/legend.tsx";
import { Panel } from "../../common/panel.tsx";
import { ChartFrame, dotFor } from "./chart-frame.tsx";
import { chartData, firstChoice, numberColumns, type ChartChoice, type ChartPoint } from "./chart-data.ts";

/** From Okabe and Ito's and Paul Tol's schemes, for colour-blind readers. */
const COLORS = ["#1a85c4", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999933", "#868e96"];
const DAY_MS = 86_400_000;
const AXIS_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

function timeAxis(points: readonly ChartPoint[]): XAxisProps {
  const spanMs = Number(points.at(-1)?.x) - Number(points.at(0)?.x);
  const [from, to] = spanMs > 7 * DAY_MS ? [0, 10] : spanMs > DAY_MS ? [5, 16] : [11, spanMs > 10_000 ? 19 : 23];
  return { tickFormatter: (ms: number) => new Date(ms).toISOString().slice(from, to).replace("T", " ") };
}

function valueOf({ cells }: ChartPoint, series: number): number | null {
  const value = Number(cells[series] ?? NaN);
  return Number.isFinite(value) ? value : null;
}

export function ResultChart({ result }: { result: SqlResult }): ReactNode {
  const [chosen, setChosen] = useState<ChartChoice | null>(null);
  const choice = useMemo(() => chosen ?? firstChoice(result), [chosen, result]);
  const data = useMemo(() => choice && chartData(result, choice), [choice, result]);
  if (!choice || !data) return null;
  const { columns } = result;
  const { kind, series, points, isPartial } = data;
  const isTime = columns[choice.x].form === "time";

  const select = (
    part: keyof ChartChoice,
    label: string,
    places: number[],
    other?: [string, "all" | null],
  ): ReactElement => (
    <NativeSelect
      size="xs"
      aria-label={label}
      leftSection={label}
      leftSectionWidth={28}
      value={typeof choice[part] === "number" ? choice[part] : ""}
      data={[
        ...(other ? [{ value: "", label: other[0] }] : []),
        ...places.map((at) => ({ value: String(at), label: columns[at].name })),
      ]}
      onChange={({ currentTarget: { value } }) => setChosen({ ...choice, [part]: value ? Number(value) : other?.[1] })}
    />
  );
  const controls = (
    <Group gap="xs" fz="xs">
      {select("x", "X", [...columns.keys()])}
      {select("y", "Y", numberColumns(result), ["All numbers", "all"])}
      {select("by", "By", [...columns.keys()], ["Nothing", null])}
    </Group>
  );
  const line: XAxisProps = { type: "number", domain: ["dataMin", "dataMax"], ...(isTime && timeAxis(points)) };
  const note = [...(isTime ? ["times in UTC"] : []), ...(isPartial ? ["not every row is drawn"] : [])];
  return (
    <Panel title="Chart" note={note.join(", ")} aside={controls}>
      <ChartFrame
        points={points}
        height={220}
        xAxis={{ dataKey: "x", ...(kind === "line" && line) }}
        yAxis={{ tickFormatter: (value: number) => AXIS_NUMBER.format(value) }}
        describe={({ label, cells }) => ({
          title: label,
          facts: series.flatMap((name, at) =>
            cells[at] === undefined ? [] : { label: name, value: cells[at] ?? "null" },
          ),
        })}
      >
        {series.map((name, at) => {
          const common = { name, dataKey: (point: ChartPoint) => valueOf(point, at), isAnimationActive: false };
          if (kind === "bar") return <Bar key={name} {...common} fill={COLORS[at]} maxBarSize={48} />;
          return (
            <Line
              key={name}
              {...common}
              stroke={COLORS[at]}
              strokeWidth={1.5}
              dot={dotFor(points, COLORS[at])}
              connectNulls
            />
          );
        })}
      </ChartFrame>
      <Box px="sm" pb="xs">
        <Legend items={series.map((label, at) => ({ label, color: COLORS[at] }))} />
      </Box>
    </Panel>
  );
}
