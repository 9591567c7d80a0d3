const PREFIX = "crosses partitions: ";

/** Why a transaction aborts that reaches a row of another partition. The key is in its data, so that these group by table. */
export function crossingReason(table: string): string {
  return PREFIX + table;
}

export function crossesPartitions(reason: string): boolean {
  return reason.startsWith(PREFIX);
}
