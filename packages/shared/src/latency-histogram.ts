/**
 * Counts of latencies, as `[bucket, count]` in ascending order. Bucket b holds those above 2^((b − 1) / 8) ms, up to
 * 2^(b / 8) ms. Unlike percentiles, histograms can be added up. The server stores them.
 */
export type LatencyHistogram = readonly (readonly [bucket: number, count: number])[];

/** A histogram that isn't empty, with the exact value of its longest latency. */
export interface Latencies {
  histogram: LatencyHistogram;
  maxMs: number;
}

const BUCKETS_PER_DOUBLING = 8;
/** It also holds all that is shorter than its microsecond. */
const FIRST_BUCKET = -80;

export function latencyBucketOf(latencyMs: number): number {
  return latencyMs > 0
    ? Math.max(FIRST_BUCKET, Math.ceil(Math.log2(latencyMs) * BUCKETS_PER_DOUBLING) + 0)
    : FIRST_BUCKET;
}

/** Of `count` latencies in ascending order. It looks at only a few for each bucket, so a large batch costs little. */
export function histogramOfSorted(count: number, latencyMsAt: (rank: number) => number): LatencyHistogram {
  const histogram: [number, number][] = [];
  for (let from = 0; from < count;) {
    const bucket = latencyBucketOf(latencyMsAt(from));
    const limitMs = 2 ** (bucket / BUCKETS_PER_DOUBLING);
    let [low, high] = [from + 1, count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (latencyMsAt(middle) <= limitMs) low = middle + 1;
      else high = middle;
    }
    histogram.push([bucket, low - from]);
    from = low;
  }
  return histogram;
}

export function addHistograms(a: LatencyHistogram, b: LatencyHistogram): LatencyHistogram {
  const sum: LatencyHistogram[number][] = [];
  let [inA, inB] = [0, 0];
  while (inA < a.length && inB < b.length) {
    if (a[inA][0] === b[inB][0]) sum.push([a[inA][0], a[inA++][1] + b[inB++][1]]);
    else sum.push(a[inA][0] < b[inB][0] ? a[inA++] : b[inB++]);
  }
  return sum.concat(a.slice(inA), b.slice(inB));
}

/** The middle of the bucket that holds the percentile, which is within 4.5% of it. The histogram mustn't be empty. */
export function percentileOf(histogram: LatencyHistogram, share: number): number {
  let left = share * histogram.reduce((total, [, count]) => total + count, 0);
  const [bucket] = histogram.find(([, count]) => (left -= count) <= 0) ?? histogram[histogram.length - 1];
  return 2 ** ((bucket - 0.5) / BUCKETS_PER_DOUBLING);
}
