import type { OperatorMetrics } from "@millrace/shared";
import { formatBytes, formatCount, formatDuration } from "../../common/format.ts";

interface OperatorFigure {
  label: string;
  hint: string;
  of: (operator: OperatorMetrics) => number;
  format: (value: number) => string;
  /** A narrow window has no room for its column. */
  visibleFrom?: "lg";
}

const SINCE_ARRIVAL = "From a row's arrival at the job until this operator has dealt with it";

export const OPERATOR_FIGURES: OperatorFigure[] = [
  { label: "Rows in", hint: "Since it started", of: (each) => each.rowsIn, format: formatCount },
  { label: "Rows out", hint: "Since it started", of: (each) => each.rowsOut, format: formatCount },
  {
    label: "Queued",
    hint: "Waiting in its input queues, estimated",
    of: (each) => each.queuedBytes,
    format: formatBytes,
  },
  {
    label: "Peak queued",
    hint: "The most that has waited, estimated",
    of: (each) => each.peakQueuedBytes,
    visibleFrom: "lg",
    format: formatBytes,
  },
  { label: "Latency", hint: `The mean. ${SINCE_ARRIVAL}`, of: (each) => each.meanLatencyMs, format: formatDuration },
  {
    label: "Synopsis",
    hint: "The state that it keeps, estimated",
    of: (each) => each.synopsisBytes,
    format: formatBytes,
  },
  {
    label: "Busy",
    hint: "The time that it has run for",
    of: (each) => each.busyMs,
    visibleFrom: "lg",
    format: formatDuration,
  },
];

/** Those that a table has no room for. */
export const FURTHER_FIGURES: OperatorFigure[] = [
  { label: "Rows in synopsis", hint: "The rows that it keeps", of: (each) => each.synopsisRows, format: formatCount },
  { label: "Longest latency", hint: SINCE_ARRIVAL, of: (each) => each.maxLatencyMs, format: formatDuration },
];
