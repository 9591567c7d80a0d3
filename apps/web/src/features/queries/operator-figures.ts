import type { NodeFlow, OperatorMetrics } from "@millrace/shared";
import { formatBytes, formatCount, formatDuration, formatRate } from "../../common/format.ts";
import { formatLag, formatPercent } from "../topology/node-figures.ts";

export interface ListedOperator extends OperatorMetrics {
  flow: NodeFlow | undefined;
}

export interface OperatorFigure {
  label: string;
  hint: string;
  of: (operator: ListedOperator) => number;
  format: (value: number) => string;
  widthPx: number;
  /** A narrow window has no room for its column. */
  visibleFrom?: "lg";
}

export const OPERATOR_FIGURES: OperatorFigure[] = [
  {
    label: "Rows in",
    hint: "In all",
    of: (each) => each.flow?.rowsIn ?? each.rowsIn,
    format: formatCount,
    widthPx: 92,
  },
  {
    label: "Rows out",
    hint: "In all",
    of: (each) => each.flow?.rowsOut ?? each.rowsOut,
    format: formatCount,
    widthPx: 92,
    visibleFrom: "lg",
  },
  {
    label: "Rate",
    hint: "Rows out a second",
    of: ({ flow }) => flow?.outPerSecond ?? 0,
    format: formatRate,
    widthPx: 72,
  },
  {
    label: "Busy",
    hint: "The share of the time in which it had the job's thread",
    of: ({ flow }) => flow?.busyShare ?? 0,
    format: formatPercent,
    widthPx: 60,
  },
  {
    label: "Queued",
    hint: "Waiting in its input queues, estimated",
    of: (each) => each.queuedBytes,
    format: formatBytes,
    widthPx: 76,
    visibleFrom: "lg",
  },
  {
    label: "Latency",
    hint: "The mean, from a row's arrival at the job until this operator has dealt with it",
    of: (each) => each.meanLatencyMs,
    format: formatDuration,
    widthPx: 78,
  },
  {
    label: "Lag",
    hint: "How far its watermark is behind the job's latest timestamp",
    of: ({ flow }) => flow?.watermarkLagMs ?? 0,
    format: formatLag,
    widthPx: 84,
    visibleFrom: "lg",
  },
  {
    label: "Synopsis",
    hint: "The state that it keeps, estimated",
    of: (each) => each.synopsisBytes,
    format: formatBytes,
    widthPx: 84,
  },
];
