export interface KafkaMessage {
  readonly offset: string;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  readonly headers?: Record<string, Buffer | Buffer[] | undefined>;
  readonly isControlRecord?: boolean;
  /** It only marks the place of a batch whose messages compaction has all taken. */
  readonly isPlaceholder?: boolean;
  readonly batchContext?: { producerId: string; inTransaction: boolean; firstOffset: string; lastOffsetDelta: number };
}

/** One partition's part of the answer to a fetch. */
export interface FetchAnswer {
  readonly partition: number;
  readonly highWatermark: string;
  readonly lastStableOffset?: string;
  readonly abortedTransactions?: readonly { producerId: string; firstOffset: string }[];
  readonly messages: readonly KafkaMessage[];
}

export interface Fetched {
  readonly partition: number;
  readonly messages: readonly KafkaMessage[];
  /** The offset to fetch next, and the one at which the partition ends for now. */
  readonly next: number;
  readonly end: number;
}

/** The messages from an offset on, without those of aborted transactions and the markers that end transactions. */
export function committedFrom(offset: number, answer: FetchAnswer): Fetched {
  const upcoming = [...(answer.abortedTransactions ?? [])].sort(
    (a, b) => Number(b.firstOffset) - Number(a.firstOffset),
  );
  const aborting = new Set<string>();
  const messages = answer.messages.filter(({ offset: at, isControlRecord, isPlaceholder, batchContext }) => {
    if (isPlaceholder) return false;
    while (Number(upcoming.at(-1)?.firstOffset) <= Number(at)) aborting.add(upcoming.pop()?.producerId as string);
    if (isControlRecord) aborting.delete(batchContext?.producerId as string);
    const isAborted = batchContext?.inTransaction && aborting.has(batchContext.producerId);
    return !isControlRecord && !isAborted && Number(at) >= offset;
  });
  const last = answer.messages.at(-1);
  const batch = last?.batchContext;
  // Compaction may have taken a batch's last messages.
  const reached = batch ? Number(batch.firstOffset) + batch.lastOffsetDelta : Number(last?.offset ?? -1);
  const next = Math.max(offset, reached + 1);
  const stable = Number(answer.lastStableOffset ?? -1);
  return {
    partition: answer.partition,
    messages,
    next,
    end: Math.max(next, stable < 0 ? Number(answer.highWatermark) : stable),
  };
}
