import { performance } from "node:perf_hooks";
import { noRows } from "../../columns/batch.ts";
import type { Received, Source } from "../../connectors/connector.ts";
import type { SourceNode } from "../../plan/plan.ts";
import { arrivalTime } from "../sources/gate.ts";
import { refused, type Post, type PostAnswer } from "./answers.ts";
import type { EventTimes } from "./event-times.ts";
import { Heartbeats } from "./heartbeats.ts";
import { lineAfter, type PostRecord } from "./open-posts.ts";
import { joinPoints, type PointsPost } from "./points/join-points.ts";
import { MAX_EVENTS_IN_POST, PostDecoder, POSTS_LABEL, TooManyEvents } from "./post-decoder.ts";

const MAX_QUEUED_POSTS = 10_000;
const MAX_QUEUED_BYTES = 32 * 2 ** 20;
const MAX_QUEUED_MS = 2000;
const ENTRY_BYTES = 2 ** 20;

export const BUSY = refused("busy", "The job is behind its input, and has not taken this post");
const STOPPING = refused("unavailable", "The job is stopping, and has not taken this post");

/** What is logged with the events of some posts. */
export interface Note {
  readonly arrivedMs: number;
  readonly posts: readonly PostRecord[];
}

export interface QueuedPost {
  readonly post: Post | PointsPost;
  readonly idempotency: PostRecord["idempotency"];
  readonly queuedAtMs: number;
  settle(answer: PostAnswer): void;
}

export interface PostSourceOwner {
  /** The line after the last that is in the log. */
  nextLine: number;
  /** These posts are on their way into the log, and the latest of their events has about this time. */
  sent(posts: readonly { record: PostRecord; queued: QueuedPost }[], latest: number): void;
}

/** Holds posts until the job asks for input, and hands it all that are at hand as one entry for its log. */
export class PostSource implements Source {
  readonly label = POSTS_LABEL;
  readonly heartbeats: Heartbeats;
  private readonly decoder: PostDecoder;
  private queue: QueuedPost[] = [];
  private queuedBytes = 0;
  private takenAtMs = 0;
  private isClosed = false;
  private wake: (() => void) | null = null;
  private overdueTimer: NodeJS.Timeout | null = null;

  constructor(
    private readonly node: SourceNode,
    private readonly times: EventTimes,
    private readonly owner: PostSourceOwner,
  ) {
    this.decoder = new PostDecoder(node);
    this.heartbeats = new Heartbeats(times.slackMs);
  }

  get hasRoom(): boolean {
    return this.queue.length < MAX_QUEUED_POSTS && this.queuedBytes < MAX_QUEUED_BYTES;
  }

  add(queued: QueuedPost): void {
    if (this.isClosed) return queued.settle(STOPPING);
    if (!this.hasRoom) return queued.settle(BUSY);
    this.queue.push(queued);
    this.queuedBytes += queued.post.body.length;
    this.overdueTimer ??= setTimeout(() => this.refuseOverdue(), MAX_QUEUED_MS / 4);
    this.wake?.();
  }

  owe(time: number): void {
    if (this.heartbeats.owe(time)) this.wake?.();
  }

  async *read(): AsyncIterable<Received> {
    while (!this.isClosed) {
      const waitMs = this.queue.length > 0 ? this.paceMs() : this.heartbeats.waitMs;
      if (waitMs <= 0) yield this.take();
      else await this.sleep(waitMs);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const { settle } of this.remove(this.queue.length)) settle(STOPPING);
    clearTimeout(this.overdueTimer ?? undefined);
    this.wake?.();
  }

  /** Closing an instant puts the stream a millisecond ahead. Doing so more often than that would outrun the clock. */
  private paceMs(): number {
    const nowMs = arrivalTime();
    const aheadMs = this.heartbeats.floor - nowMs;
    return aheadMs > 0 && (aheadMs <= 2 || this.takenAtMs === nowMs) ? 1 : 0;
  }

  private take(): Received {
    const { owner, heartbeats, times, decoder } = this;
    const arrivedMs = (this.takenAtMs = arrivalTime());
    const sent = this.remove(this.entryLength()).flatMap((queued) => {
      const record = this.decode(queued, arrivedMs);
      return record ? [{ record, queued }] : [];
    });
    const points = sent.flatMap(({ record: { firstLine }, queued: { post } }) =>
      "chunk" in post ? [{ chunk: post.chunk, firstLine }] : [],
    );
    const chunk = points.length > 0 ? joinPoints(points, times.column) : decoder.take(times.limitAt(arrivedMs));
    const { rows = noRows(this.node.fields), rejected, lines } = chunk ?? {};
    const { latest } = times.stamp(rows, arrivedMs, heartbeats.floor);
    heartbeats.raiseFloor(latest - times.slackMs);
    owner.sent(sent, latest);
    const note: Note | undefined = sent.length > 0 ? { arrivedMs, posts: sent.map(({ record }) => record) } : undefined;
    return { rows, rejected, lines, note, heartbeat: heartbeats.take() };
  }

  /** A post that may turn out to have too many events goes by itself, so that it takes no others with it. Points go with points. */
  private entryLength(): number {
    let [count, sizeBytes] = [0, 0];
    for (const { post } of this.queue) {
      if ("chunk" in post !== "chunk" in this.queue[0].post) break;
      if (!("chunk" in post) && post.body.length > MAX_EVENTS_IN_POST / 2) return Math.max(count, 1);
      count++;
      if ((sizeBytes += post.body.length) >= ENTRY_BYTES) break;
    }
    return count;
  }

  private decode({ post, idempotency, settle }: QueuedPost, postedAtMs: number): PostRecord | null {
    const firstLine = this.owner.nextLine;
    try {
      const { count, isSingle } =
        "chunk" in post ? { count: post.count, isSingle: false } : this.decoder.add(post, firstLine);
      const record = { firstLine, count, isSingle, postedAtMs, idempotency };
      this.owner.nextLine = lineAfter(record);
      return record;
    } catch (error) {
      if (!(error instanceof TooManyEvents)) throw error;
      settle(refused("invalid", `A post can have at most ${MAX_EVENTS_IN_POST.toLocaleString("en")} events`));
      return null;
    }
  }

  private refuseOverdue(): void {
    const since = performance.now() - MAX_QUEUED_MS;
    const isOverdue = ({ queuedAtMs, post }: QueuedPost): boolean =>
      queuedAtMs < since && !("chunk" in post && post.isPart);
    const overdue = this.queue.filter(isOverdue);
    this.queue = [...overdue, ...this.queue.filter((queued) => !isOverdue(queued))];
    for (const { settle } of this.remove(overdue.length)) settle(BUSY);
    this.overdueTimer = this.queue.length > 0 ? setTimeout(() => this.refuseOverdue(), MAX_QUEUED_MS / 4) : null;
  }

  private remove(count: number): QueuedPost[] {
    const removed = this.queue.splice(0, count);
    for (const { post } of removed) this.queuedBytes -= post.body.length;
    return removed;
  }

  private async sleep(waitMs: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (waitMs < Infinity) timer = setTimeout(resolve, Math.min(waitMs, 2 ** 30));
    });
    this.wake = null;
    clearTimeout(timer);
  }
}
