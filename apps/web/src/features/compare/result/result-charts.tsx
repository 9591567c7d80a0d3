import { Checkbox, Group, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import type { ComparisonPoint, ComparisonResult } from "@millrace/shared";
import { memo, use, useState, type ReactElement } from "react";
import { useSearchParams } from "react-router";
import { Panel } from "../../../common/panel.tsx";
import { defaultLines, FEW_VARIANTS, variantsOf } from "../charts/entries.ts";
import { sweepName } from "../charts/sweep-axis.ts";
import { SweepCharts } from "../charts/sweep-charts.tsx";
import { ImageOrigin } from "../drawing/chart-panel.tsx";
import { VariantName } from "../drawing/variant-style.tsx";
import { PointCharts } from "./point-charts.tsx";

interface LinePickerProps {
  result: ComparisonResult;
  lines: number[];
  onChange: (lines: number[]) => void;
}

function LinePicker({ result, lines: drawn, onChange }: LinePickerProps): ReactElement {
  // A tick shows at once, though the charts take a moment to follow.
  const [ticked, setTicked] = useState<number[] | null>(null);
  const lines = ticked ?? drawn;

  function choose(chosen: number[]): void {
    setTicked(chosen);
    onChange(chosen);
  }

  return (
    <Panel title="Lines to follow" note="the others are drawn faintly behind them">
      <SimpleGrid px="sm" pb="sm" cols={{ base: 2, sm: 4, lg: 6, xl: 8 }} spacing="xs" verticalSpacing={6}>
        {variantsOf(result).map((variant) => (
          <Checkbox
            key={variant.index}
            size="xs"

            label={<VariantName variant={variant} />}
            checked={lines.includes(variant.index)}
            onChange={({ target }) =>
              choose(target.checked ? [...lines, variant.index] : lines.filter((line) => line !== variant.index))
            }
          />
        ))}
      </SimpleGrid>
    </Panel>
  );
}

/** The chosen lines and the chosen value of a sweep are in the URL. Progress alone draws nothing anew. */
export const ResultCharts = memo(function ResultCharts({ result }: { result: ComparisonResult }): ReactElement {
  const origin = use(ImageOrigin);
  const [query, setQuery] = useSearchParams();
  const set = (name: string, value: string): void =>
    setQuery({ ...Object.fromEntries(query), [name]: value }, { replace: true, preventScrollReset: true });

  const { points, sweeps, variants } = result;
  const lines = query.get("lines")?.split("-").filter(Boolean).map(Number) ?? defaultLines(result);
  const point = points[Number(query.get("point"))] ?? points[0];
  const place = points.indexOf(point);
  const nameOf = ({ sweep, value }: ComparisonPoint): string => `${sweepName(sweeps[sweep!])}: ${value}`;
  const pointOrigin =
    point.sweep === null
      ? origin
      : { caption: `${origin.caption} ${nameOf(point)}.`, fileStem: `${origin.fileStem}-point-${place + 1}` };

  return (
    <>
      {variants.length > FEW_VARIANTS && (
        <LinePicker result={result} lines={lines} onChange={(chosen) => set("lines", chosen.join("-"))} />
      )}
      {sweeps.map((_, sweep) => (
        <Group
          key={sweep}
          gap="sm"
          align="stretch"
          display={points.some((each) => each.sweep === sweep) ? "flex" : "none"}
        >
          <SweepCharts result={result} sweep={sweep} lines={lines} />
        </Group>
      ))}
      {point.sweep !== null && (
        <Group gap="sm" mt="xs" wrap="nowrap">
          <Text component="h2" fz="md" fw={600} flex="none">
            In detail at
          </Text>
          <NativeSelect
            aria-label="Swept value"
            flex="none"
            data={points.map((each, nth) => ({ value: String(nth), label: nameOf(each) }))}
            value={String(place)}
            onChange={({ target }) => set("point", target.value)}
          />
          <Text size="sm" c="dimmed">
            {point.agreement.kind === "different" && `${point.agreement.summary} `}
            {point.verdict.reason}
          </Text>
        </Group>
      )}
      <ImageOrigin value={pointOrigin}>
        <PointCharts result={result} point={point} lines={lines} />
      </ImageOrigin>
    </>
  );
});
