import type { BatchRecord } from "@millrace/shared";
import type { ReactElement, ReactNode } from "react";
import { formatCount } from "../../common/format.ts";
import type { Figure } from "../../common/stats.tsx";
import { ChartFrame } from "./chart-frame.tsx";

interface BatchChartProps {
  records: readonly BatchRecord[];
  height: number;
  /** What the tooltip says of a batch. */
  describe: (record: BatchRecord) => Figure[];
  /** The series. */
  children: ReactNode;
}

/** One slot for each batch. */
export function BatchChart({ records, height, describe, children }: BatchChartProps): ReactElement {
  return (
    <ChartFrame
      points={records}
      height={height}
      xAxis={{ dataKey: "id", scale: "band", tickFormatter: (id: number) => `#${formatCount(id)}` }}
      describe={(record) => ({
        title: `Batch ${formatCount(record.id)} · ${record.strategy}`,
        facts: describe(record),
      })}
    >
      {children}
    </ChartFrame>
  );
}
