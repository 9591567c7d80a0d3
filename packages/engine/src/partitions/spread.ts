export interface Holder {
  readonly id: string;
  readonly owned: readonly number[];
}

/** Each member's partitions, by its id. Their counts differ by one at most, and as few partitions as possible move. */
export function spread(count: number, members: readonly Holder[]): Map<string, number[]> {
  const ranked = [...members].sort((a, b) => b.owned.length - a.owned.length || (a.id < b.id ? -1 : 1));
  const quotaOf = (rank: number): number => Math.floor(count / ranked.length) + Number(rank < count % ranked.length);
  const free = new Set(Array.from({ length: count }, (_, partition) => partition));
  const kept = ranked.map(({ owned }, rank) => {
    const own = [...free].filter((partition) => owned.includes(partition)).slice(0, quotaOf(rank));
    for (const partition of own) free.delete(partition);
    return own;
  });
  const rest = [...free];
  return new Map(
    ranked.map(({ id }, rank) => [id, [...kept[rank], ...rest.splice(0, quotaOf(rank) - kept[rank].length)]]),
  );
}
