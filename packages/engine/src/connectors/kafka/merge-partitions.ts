import type { Partition, PartitionRecord } from "./partition.ts";

const HOUR_MS = 3_600_000;
const LEAP_MS = 180 * 24 * HOUR_MS;

/**
 * Takes records in time order, as far as that is safe. A record waits while another partition that isn't idle has
 * neither a record at hand nor reached its time. So the merged stream is no more out of order than each partition is.
 */
export function mergePartitions(partitions: readonly Partition[], maxRecords: number): PartitionRecord[] {
  const nowMs = Date.now();
  const keyOf = (partition: Partition): number => {
    const head = partition.peek(0);
    if (head === undefined) return partition.isIdle ? Infinity : partition.latestMs;
    return isStray(head.timeMs, partition.peek(1)?.timeMs, nowMs) ? -Infinity : head.timeMs;
  };
  const keys = partitions.map(keyOf);
  const merged: PartitionRecord[] = [];
  while (merged.length < maxRecords) {
    let first = 0;
    for (let at = 1; at < keys.length; at++)
      if (keys[at] < keys[first] || (keys[at] === keys[first] && partitions[first].length === 0)) first = at;
    const partition = partitions[first];
    if (partition.length === 0) break;
    merged.push(partition.shift());
    partition.latestMs = Math.max(partition.latestMs, keys[first]);
    keys[first] = keyOf(partition);
  }
  return merged;
}

/** A wrongly dated event goes on at once, to be set aside. Waiting for its time would hold up its whole partition. */
function isStray(timeMs: number, nextMs: number | undefined, nowMs: number): boolean {
  if (nextMs === undefined || nextMs === -Infinity) return false;
  return timeMs - nextMs > (timeMs > nowMs + HOUR_MS ? HOUR_MS : LEAP_MS);
}
