import { crossesPartitions, type PartitionedJobStatus, type PartitionStatus } from "@millrace/shared";

export type Instance = PartitionedJobStatus["instances"][number];

/** A partition with its owner. It is `stale` if that has fallen silent or failed, and its report is then the last one. */
export type PartitionRow = { partition: number } & (
  | { state: "unowned"; owner: null; report: null }
  | { state: PartitionStatus["state"] | "stale"; owner: Instance; report: PartitionStatus }
);

export interface AbortRow {
  operator: string;
  reason: string;
  count: number;
}

export function isLive({ isSilent, state }: Instance): boolean {
  return !isSilent && state !== "failed";
}

export function partitionRows({ instances, partitions }: PartitionedJobStatus): PartitionRow[] {
  return partitions.map((report, partition) => {
    const owner = instances.find(({ id }) => id === report?.owner);
    if (!report || !owner) return { partition, state: "unowned", owner: null, report: null };
    return { partition, state: isLive(owner) ? report.state : "stale", owner, report };
  });
}

/** The reports whose rates and lag still hold. */
export function currentReports(rows: readonly PartitionRow[]): PartitionStatus[] {
  return rows.flatMap(({ state, report }) => (report && state !== "stale" ? [report] : []));
}

/** Null if no report has the figure. */
export function sumOf(
  reports: readonly PartitionStatus[],
  figureOf: (report: PartitionStatus) => number | null,
): number | null {
  const figures = reports.map(figureOf).filter((figure) => figure !== null);
  return figures.length === 0 ? null : figures.reduce((sum, figure) => sum + figure, 0);
}

export function crossedIn({ aborts }: PartitionStatus): number {
  const reasons = aborts.flatMap(({ reasons }) => reasons);
  return reasons.reduce((sum, { reason, count }) => sum + (crossesPartitions(reason) ? count : 0), 0);
}

/** Over all partitions, the most frequent first. */
export function abortRows(reports: readonly PartitionStatus[]): AbortRow[] {
  const rows = new Map<string, AbortRow>();
  for (const { operator, reasons, otherReasons, errors } of reports.flatMap(({ aborts }) => aborts)) {
    const rest = [
      { reason: "(other reasons)", count: otherReasons },
      { reason: "(errors in the job's code)", count: errors },
    ];
    for (const { reason, count } of [...reasons, ...rest]) {
      const key = JSON.stringify([operator, reason]);
      if (count > 0) rows.set(key, { operator, reason, count: count + (rows.get(key)?.count ?? 0) });
    }
  }
  return [...rows.values()].sort((a, b) => b.count - a.count);
}

/** What keeps a partition from its source or its sinks. */
export function troublesOf({ trouble, sinks }: PartitionStatus): string[] {
  const retrying = sinks.filter(({ state }) => state === "retrying");
  return [
    ...(trouble === null ? [] : [trouble]),
    ...retrying.map(({ name, lastError }) => `The sink ${name} is retrying: ${lastError?.message ?? "it has failed"}`),
  ];
}

/** Ascending numbers, as in `0–3, 6, 7`. */
export function formatRanges(numbers: readonly number[]): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)?.push(number);
    else runs.push([number]);
  }
  return runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", "))).join(", ");
}
