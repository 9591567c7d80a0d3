import { asBuffer, LF } from "../../../formats/bytes/ascii.ts";
import { arrivalTime } from "../../sources/gate.ts";
import { refused, type DroppedPoint, type PointWrite, type PostAnswer } from "../answers.ts";
import type { EventAnswer, Refused, WriteAnswer } from "../answers.ts";
import { MAX_EVENTS_IN_POST } from "../post-decoder.ts";
import { BUSY } from "../post-source.ts";
import type { PostedStream } from "../posted-stream.ts";
import type { CollectedPoints } from "./point-collector.ts";
import { PointRouter } from "./point-router.ts";

const TOO_MANY = refused("oversized", `A write can have at most ${MAX_EVENTS_IN_POST.toLocaleString("en")} points`);

type Drop = Omit<DroppedPoint, "line"> & { readonly start: number };

/** Makes a write of line protocol into a post for each of its streams, and their answers into one. */
export class PointWrites {
  private readonly router: PointRouter;

  constructor(private readonly streams: readonly PostedStream[]) {
    this.router = new PointRouter(streams.map(({ node }) => node));
  }

  async write({ body, precision, idempotencyKey }: PointWrite, refusal: Refused | null): Promise<WriteAnswer> {
    const { router, streams } = this;
    const [bytes, nowMs] = [asBuffer(body), arrivalTime()];
    const presentMs = streams.map(({ source }) => Math.max(nowMs, source.heartbeats.floor));
    const fits = router.read(bytes, precision, presentMs);
    const parts = streams.flatMap((stream, at) => {
      const points = router.collectors[at].take(stream.times.limitAt(nowMs));
      return points ? [{ stream, points }] : [];
    });
    if (!fits) return TOO_MANY;

    // An agent sends a refused write again as a whole, so either all of its streams take it or none does.
    const shared = refusal ?? (parts.every(({ stream }) => stream.hasRoom) ? null : BUSY);
    const answers = await Promise.all(
      parts.map(({ stream, points: { chunk, starts } }) => {
        const post = { body, format: precision, idempotencyKey, chunk, count: starts.length, isPart: parts.length > 1 };
        return new Promise<PostAnswer>((settle) => stream.post(post, shared, settle));
      }),
    );
    const refusals = answers.filter((answer) => answer.kind === "refused");
    if (refusals.length > 0) return refusalOfWhole(answers, refusals);
    const answered = answers.filter((answer) => answer.kind === "answered");
    const drops = answered.flatMap(({ events }, at) => dropsOf(parts[at].stream, parts[at].points, events));
    return {
      kind: "written",
      taken: parts.reduce((sum, { points }) => sum + points.starts.length, -drops.length),
      dropped: withLines(drops, bytes),
      isRepeat: answered.length > 0 && answered.every(({ isRepeat }) => isRepeat),
    };
  }
}

function refusalOfWhole(answers: readonly PostAnswer[], refusals: readonly Refused[]): Refused {
  const unsettled = refusals.find(({ reason }) => reason === "unsettled");
  if (unsettled || !answers.some((answer) => answer.kind === "answered" && !answer.isRepeat))
    return unsettled ?? refusals[0];
  return refused("unsettled", `Only some streams have taken their points. One says: ${refusals[0].message}`);
}

function dropsOf(
  { node, times }: PostedStream,
  { starts, malformed }: CollectedPoints,
  events: readonly EventAnswer[],
): Drop[] {
  const drops: Drop[] = [];
  for (let place = 0; place < events.length; place++) {
    const [event, start] = [events[place], starts[place]];
    if (event.outcome === "rejected") {
      const cause = event.field === null ? event.cause : `"${event.field}" of "${node.name}": ${event.cause}`;
      drops.push({ start, outcome: malformed.has(place) ? "malformed" : "rejected", cause });
    } else if (event.outcome === "late") {
      const [ts, frontier] = [event.ts, event.frontier].map((ms) => new Date(ms).toISOString());
      const cause = `it is late: it is dated ${ts}, and "${node.name}" takes nothing before ${frontier} (its slack is ${times.slackMs} ms)`;
      drops.push({ start, outcome: "late", cause });
    }
  }
  return drops;
}

function withLines(drops: Drop[], bytes: Buffer): DroppedPoint[] {
  let [line, at] = [1, 0];
  return drops
    .sort((a, b) => a.start - b.start)
    .map(({ start, outcome, cause }) => {
      for (; at < start; at++) if (bytes[at] === LF) line++;
      return { line, outcome, cause };
    });
}
