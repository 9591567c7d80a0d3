/** The most batch records, or samples, that a tab keeps for a run. */
export const MAX_HISTORY = 2000;

/** At most `limit` records, spread evenly by id and ending with the last. Few of them change as more arrive. */
export function sampleById<Item extends { id: number }>(records: readonly Item[], limit: number): readonly Item[] {
  if (records.length <= limit) return records;
  const stride = 2 ** Math.ceil(Math.log2(records.at(-1)!.id / (limit - 2)));
  const bucketOf = (index: number): number => Math.floor(records[index].id / stride);
  return records.filter(
    (_, index) => index === 0 || index === records.length - 1 || bucketOf(index) !== bucketOf(index - 1),
  );
}

/** Adds the records that are new. When there are too many, the recent ones stay and the older are thinned. */
export function appendToHistory<Item extends { id: number }>(history: Item[], records: Item[]): Item[] {
  const lastId = history.at(-1)?.id ?? 0;
  const all = [...history, ...records.filter(({ id }) => id > lastId)];
  if (all.length <= MAX_HISTORY) return all;
  const recent = MAX_HISTORY / 4;
  return [...sampleById(all.slice(0, -recent), MAX_HISTORY / 2), ...all.slice(-recent)];
}
