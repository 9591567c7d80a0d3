import type { PointWrite, Post } from "@millrace/engine";
import type { ProcessLink } from "../runs/process-link.ts";
import { errorReply, type Replies, type Reply, type Requests } from "./messages.ts";

/** What a job that doesn't answer can make the server hold for it. */
const MAX_WAITING = 20_000;
const MAX_WAITING_BYTES = 64 * 2 ** 20;
const ANSWER_LIMIT_MS = 30_000;
const SWEEP_MS = 1000;

const RESEND = "A post may have been taken: send it again with the same Idempotency-Key";
const FULL = errorReply(429, "The job is behind its input, and has not taken this request");
const GONE = errorReply(503, `The job's process ended before it could answer. ${RESEND}`);
const OVERDUE = errorReply(504, `The job has not answered in ${ANSWER_LIMIT_MS / 1000} s. ${RESEND}`);

export type Respond = (reply: Reply) => void;

interface Waiter {
  /** Null once it has been told that the job is overdue. What it sent counts until the job answers. */
  respond: Respond | null;
  readonly sizeBytes: number;
  readonly sentAtMs: number;
}

/** The server's end of the producers' traffic with one process of a job. */
export class JobLine {
  private posts: { stream: string; post: Post; respond: Respond }[] = [];
  private lookups: { table: string; key: string[]; respond: Respond }[] = [];
  private writes: { write: PointWrite; respond: Respond }[] = [];
  private readonly waiting = new Map<number, Waiter>();
  private waitingBytes = 0;
  private nextId = 0;
  private isClosed = false;
  private readonly sweeper = setInterval(() => this.sweep(), SWEEP_MS).unref();

  constructor(private readonly link: ProcessLink) {
    link.onMessage = (message) => this.receive(message as Replies);
    link.onClose = () => this.close();
  }

  post(stream: string, post: Post, respond: Respond): void {
    if (!this.admit(respond)) return;
    this.waitingBytes += post.body.length;
    this.posts.push({ stream, post, respond });
  }

  write(write: PointWrite, respond: Respond): void {
    if (!this.admit(respond)) return;
    this.waitingBytes += write.body.length;
    this.writes.push({ write, respond });
  }

  lookup(table: string, key: string[], respond: Respond): void {
    if (this.admit(respond)) this.lookups.push({ table, key, respond });
  }

  private admit(respond: Respond): boolean {
    const isFull = this.waiting.size >= MAX_WAITING || this.waitingBytes >= MAX_WAITING_BYTES;
    if (isFull) respond(FULL);
    else if (this.posts.length + this.lookups.length + this.writes.length === 0) setImmediate(() => this.flush());
    return !isFull;
  }

  private flush(): void {
    const { posts, lookups, writes, waiting } = this;
    [this.posts, this.lookups, this.writes] = [[], [], []];
    const firstId = this.nextId;
    const sentAtMs = performance.now();
    for (const { post, respond } of posts)
      waiting.set(this.nextId++, { respond, sizeBytes: post.body.length, sentAtMs });
    for (const { respond } of lookups) waiting.set(this.nextId++, { respond, sizeBytes: 0, sentAtMs });
    for (const { write, respond } of writes)
      waiting.set(this.nextId++, { respond, sizeBytes: write.body.length, sentAtMs });
    if (this.isClosed) return this.close();
    let end = 0;
    this.link.send({
      firstId,
      streams: posts.map(({ stream }) => stream),
      formats: posts.map(({ post }) => post.format),
      idempotencyKeys: posts.map(({ post }) => post.idempotencyKey),
      bodies: Buffer.concat(posts.map(({ post }) => post.body)),
      ends: posts.map(({ post }) => (end += post.body.length)),
      lookups: lookups.map(({ table, key }) => ({ table, key })),
      writes: writes.map(({ write }) => write),
    } satisfies Requests);
  }

  private receive(replies: Replies): void {
    for (const [id, status, body, outcome, isRepeat] of replies) {
      const waiter = this.waiting.get(id);
      if (!waiter) continue;
      this.waiting.delete(id);
      this.waitingBytes -= waiter.sizeBytes;
      waiter.respond?.({ status, body, outcome, isRepeat });
    }
  }

  private sweep(): void {
    const since = performance.now() - ANSWER_LIMIT_MS;
    for (const waiter of this.waiting.values()) {
      if (waiter.sentAtMs > since) break;
      waiter.respond?.(OVERDUE);
      waiter.respond = null;
    }
  }

  private close(): void {
    this.isClosed = true;
    clearInterval(this.sweeper);
    for (const { respond } of this.waiting.values()) respond?.(GONE);
    this.waiting.clear();
  }
}
