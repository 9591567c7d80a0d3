import { createHash } from "node:crypto";
import { performance } from "node:perf_hooks";
import type { SourceNode } from "../../plan/plan.ts";
import type { Durability } from "../durability/durability.ts";
import type { Entry } from "../sources/entries.ts";
import { arrivalTime } from "../sources/gate.ts";
import { refused, type Answered, type Post, type PostAnswer } from "./answers.ts";
import { EventTimes } from "./event-times.ts";
import { lineAfter, type PostRecord } from "./open-posts.ts";
import type { PointsPost } from "./points/join-points.ts";
import { BUSY, PostSource, type Note, type PostSourceOwner } from "./post-source.ts";
import { PostTracker, type TrackerListener } from "./post-tracker.ts";

/** While a post that is in the log has waited this long to enter the job, or for its reply, no more are taken. */
const MAX_ENTRY_WAIT_MS = 2000;
const MAX_REPLY_WAIT_MS = 10_000;

const CONFLICT = refused("conflict", "This idempotency key has been used for a post with another body");
const UNSETTLED = refused(
  "unsettled",
  "The run ended before it could answer, and may have taken this post. Send it again with the same idempotency key",
);

type Settle = (answer: PostAnswer) => void;

export interface StreamHost {
  /** Somebody waits for the reply to an event of this stream with this timestamp. */
  awaitsReply(stream: PostedStream, time: number): void;
  recovered(): void;
}

/** A stream that takes posts. It pairs those who wait with their answers, and keeps a repeated post out of the log. */
export class PostedStream implements PostSourceOwner, TrackerListener {
  readonly source: PostSource;
  readonly tracker: PostTracker;
  readonly times: EventTimes;
  nextLine = 1;
  /** All posts from before a crash have entered again, so every idempotency key is known. */
  isRecovered = false;
  private readonly slackMs: number;
  /** By first line, ascending. */
  private readonly waiting = new Map<number, Settle>();
  private readonly unentered: PostRecord[] = [];
  private readonly keysInFlight = new Map<string, { digest: string; repeats: Settle[] }>();

  constructor(
    readonly node: SourceNode,
    slackMs: number | undefined,
    private readonly host: StreamHost,
  ) {
    this.slackMs = node.timeField === null ? 0 : (slackMs ?? node.slackMs);
    this.times = new EventTimes(node, this.slackMs);
    this.source = new PostSource(node, this.times, this);
    this.tracker = new PostTracker(node, this.times, this);
  }

  /** No event that has been answered is later than this. */
  get answeredUpTo(): number {
    return this.node.reply ? this.tracker.latestReplied : this.tracker.latest;
  }

  get hasRoom(): boolean {
    return !this.isStuck && this.source.hasRoom;
  }

  /** A repeat is answered whatever the `refusal`, since it adds nothing. */
  post(post: Post | PointsPost, refusal: PostAnswer | null, settle: Settle): void {
    const key = post.idempotencyKey;
    const idempotency = key === undefined ? null : { key, digest: digestOf(post) };
    if (idempotency && this.answerRepeat(idempotency.key, idempotency.digest, settle)) return;
    // A write has asked all of its streams for room at once.
    if (refusal || (!("chunk" in post) && this.isStuck)) return settle(refusal ?? BUSY);
    const settleAll = idempotency ? this.holdKey(idempotency, settle) : settle;
    this.source.add({ post, idempotency, queuedAtMs: performance.now(), settle: settleAll });
  }

  end(): void {
    void this.source.close();
    this.tracker.settle();
    for (const settle of this.waiting.values()) settle(UNSETTLED);
    this.waiting.clear();
  }

  /** Takes up the state of a resumed run. */
  open(durability: Durability): void {
    const { node, tracker } = this;
    durability.keep(`posts:${node.name}`, tracker);
    const toReplay = durability.channel<Entry>(`source:${node.name}`).pending();
    const last = toReplay
      .flatMap((entry) => (entry.kind === "arrival" && (entry.note as Note | undefined)?.posts) || [])
      .at(-1);
    this.nextLine = last ? lineAfter(last) : tracker.nextLine;
    this.checkRecovered();
  }

  sent(posts: Parameters<PostSourceOwner["sent"]>[0], latest: number): void {
    for (const { record, queued } of posts) this.waiting.set(record.firstLine, queued.settle);
    if (posts.length > 0) this.unentered.push(posts[0].record);
    // Asking now lets the heartbeats share the posts' sync.
    if (this.node.reply) this.host.awaitsReply(this, latest);
  }

  entered(latest: number): void {
    while (this.unentered.length > 0 && this.unentered[0].firstLine < this.tracker.nextLine) this.unentered.shift();
    this.source.heartbeats.raiseFloor(latest - this.slackMs);
    if (!this.isRecovered) this.checkRecovered();
    else if (this.node.reply) this.host.awaitsReply(this, latest);
  }

  answered({ firstLine }: PostRecord, answer: Answered): void {
    this.waiting.get(firstLine)?.(answer);
    this.waiting.delete(firstLine);
  }

  private get isStuck(): boolean {
    const [unentered, unanswered] = [this.unentered[0], this.tracker.open.oldest];
    const nowMs = arrivalTime();
    return (
      nowMs - (unentered?.postedAtMs ?? nowMs) > MAX_ENTRY_WAIT_MS ||
      nowMs - (unanswered?.postedAtMs ?? nowMs) > MAX_REPLY_WAIT_MS + this.slackMs
    );
  }

  private answerRepeat(key: string, digest: string, settle: Settle): boolean {
    const first = this.keysInFlight.get(key) ?? this.tracker.memory.find(key, arrivalTime());
    if (!first) return false;
    if (first.digest !== digest) settle(CONFLICT);
    else if ("repeats" in first) first.repeats.push(settle);
    else settle(first.answer);
    return true;
  }

  private holdKey({ key, digest }: NonNullable<PostRecord["idempotency"]>, settle: Settle): Settle {
    const repeats: Settle[] = [];
    this.keysInFlight.set(key, { digest, repeats });
    return (answer) => {
      this.keysInFlight.delete(key);
      settle(answer);
      for (const repeat of repeats) repeat(answer.kind === "answered" ? { ...answer, isRepeat: true } : answer);
    };
  }

  private checkRecovered(): void {
    const { tracker } = this;
    if (tracker.nextLine < this.nextLine) return;
    this.isRecovered = true;
    // Any of these may have been answered before the crash.
    tracker.latestReplied = tracker.latest;
    const { records } = tracker.open;
    for (const { firstLine, idempotency } of records)
      if (idempotency) this.waiting.set(firstLine, this.holdKey(idempotency, ignore));
    if (this.node.reply && records.length > 0) this.host.awaitsReply(this, tracker.latest);
    this.host.recovered();
  }
}

function ignore(): void {}

function digestOf({ format, body }: Post | PointsPost): string {
  return createHash("sha256").update(format).update("\n").update(body).digest().toString("base64", 0, 18);
}
