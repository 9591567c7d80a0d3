import type { KernelOperator } from "../queries/kernel-operator.ts";
import { queueCounts, type Meter } from "./meter.ts";

/** One operator of the queries' shared plan. */
export function queryMeter(operator: KernelOperator): Meter {
  const { vertex, totals, inputs } = operator;
  return {
    id: vertex.id,
    storedAs: `subplan:${vertex.startTime}:${vertex.signature}`,
    counts: () => ({
      rowsIn: totals.rowsIn,
      rowsOut: operator.rowsOut,
      busyMs: totals.busyMs,
      watermark: operator.frontier,
      ...(operator.synopsis.sizeBytes > 0 && {
        stateRows: operator.synopsis.rows,
        stateBytes: operator.synopsis.sizeBytes,
      }),
      ...queueCounts(inputs),
    }),
    isBlocked: () => !operator.isClosed && !operator.hasRoom,
  };
}
