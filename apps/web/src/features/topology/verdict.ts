import { MIN_BOTTLENECK_SPAN_MS, SATURATED_LOAD, type Flow, type TopologyNode } from "@millrace/shared";
import { formatPercent } from "./node-figures.ts";

/** What holds a job back, as a sentence that follows the names of `culprits`, and what to try. */
export interface Verdict {
  culprits: TopologyNode[];
  text: string;
  advice?: string;
}

const BUSY_ADVICE: Partial<Record<TopologyNode["kind"], string>> = {
  source: "The job takes events as fast as this can make or read them.",
  transact: "Try more threads or another strategy. A batch's page says what limits its speed-up.",
  output: "Writing its rows is the costly part. Put out fewer rows or columns, or don't keep the output.",
  join: "A smaller window or an equality in its condition gives it less to search.",
};

const WAITING_ADVICE: Partial<Record<TopologyNode["kind"], string>> = {
  invoke: "Allow more calls in flight, or make each call quicker.",
  sink: "The Health page has its last error, and the rows that wait.",
};

export function verdictOf({ bottleneck, load, spanMs, isFinal }: Flow, nodes: TopologyNode[]): Verdict {
  const tense = (now: string, then: string): string => (isFinal ? then : now);
  if (!bottleneck) {
    if (spanMs < MIN_BOTTLENECK_SPAN_MS)
      return { culprits: [], text: tense("Measuring…", "Too short a run to have a bottleneck") };
    // Small batches fill the thread's time, whatever the rate.
    if (load >= SATURATED_LOAD)
      return { culprits: [], text: `No bottleneck: the job ${tense("keeps", "kept")} up with its input` };
    return { culprits: [], text: `No bottleneck: the job's thread ${tense("is", "was")} ${formatPercent(load)} busy` };
  }
  const culprits = nodes.filter(({ id }) => bottleneck.nodeIds.includes(id));
  const kind = culprits.at(0)?.kind ?? "output";
  const share = formatPercent(bottleneck.share);
  switch (bottleneck.cause) {
    case "busy": {
      const takes = tense(culprits.length > 1 ? "each take" : "takes", "took");
      return { culprits, text: `${takes} ${share} of the job's thread`, advice: BUSY_ADVICE[kind] };
    }
    case "waiting": {
      const awaited = kind === "invoke" ? "replies" : kind === "sink" ? "its destination" : "the disk";
      const waits = tense(culprits.length > 1 ? "wait" : "waits", "waited");
      return { culprits, text: `${waits} for ${awaited} ${share} of the time`, advice: WAITING_ADVICE[kind] };
    }
    case "watermark":
      return {
        culprits,
        text: `${tense("is", "was")} behind in stream time, and ${tense("holds", "held")} up other streams`,
        advice: "Streams are merged in time order, so the others wait until its time has caught up.",
      };
    case "spread":
      return {
        culprits,
        text: `The job's thread ${tense("is", "was")} full, with no one cause: the busiest operator ${tense("takes", "took")} ${share}`,
      };
    case "overhead":
      return {
        culprits,
        text: `Decoding input and other work between the operators ${tense("takes", "took")} ${share} of the job's thread`,
      };
  }
}
