import type { LateEvent, RejectedRecord } from "@millrace/shared";
import { precedes, type Position } from "../../columns/batch.ts";
import type { Stateful } from "../../storage/saved.ts";
import { ACCEPTED } from "./answer-memory.ts";
import type { EventAnswer } from "./answers.ts";

const FILTERED: EventAnswer = { outcome: "filtered" };

/** What the log says of a post. Its events have the lines from `firstLine` on. */
export interface PostRecord {
  readonly firstLine: number;
  readonly count: number;
  readonly isSingle: boolean;
  readonly postedAtMs: number;
  readonly idempotency: { readonly key: string; readonly digest: string } | null;
}

/** Even an empty list takes a line, by which it is known. */
export function lineAfter({ firstLine, count }: PostRecord): number {
  return firstLine + Math.max(count, 1);
}

interface OpenPost {
  readonly record: PostRecord;
  /** Null for an event that has none yet. */
  readonly answers: (EventAnswer | null)[];
  unanswered: number;
}

/** An event that has its place in the job's order, and what has come of it so far. */
interface Underway extends Position {
  readonly line: number;
  /** As JSON text. */
  readonly rows: string[];
  failure: EventAnswer | null;
}

export interface SavedPosts {
  readonly posts: readonly Omit<OpenPost, "unanswered">[];
  readonly underway: readonly Underway[];
}

/**
 * A stream's posts from their entry into the job to their answers. An event is known first by its line, and then by
 * its order key, which every row that stems from it keeps. It is answered once the reply's frontier has passed it.
 */
export class OpenPosts implements Stateful<SavedPosts> {
  /** In the order of their lines. */
  private posts: OpenPost[] = [];
  /** By order key, ascending. */
  private readonly underway = new Map<number, Underway>();

  constructor(private readonly onAnswered: (record: PostRecord, answers: EventAnswer[]) => void) {}

  get records(): PostRecord[] {
    return this.posts.map(({ record }) => record);
  }

  get oldest(): PostRecord | undefined {
    return this.posts[0]?.record;
  }

  open(record: PostRecord): void {
    this.posts.push({ record, answers: new Array<null>(record.count).fill(null), unanswered: record.count });
  }

  setAside(line: number, problem: RejectedRecord | LateEvent): void {
    this.answer(
      line,
      problem.kind === "late"
        ? { outcome: "late", ts: problem.ts, frontier: problem.frontier }
        : { outcome: "rejected", field: problem.field, cause: problem.cause },
    );
  }

  follow(line: number, time: number, order: number): void {
    this.underway.set(order, { line, time, order, rows: [], failure: null });
  }

  /** Where to add the rows that stem from the event with this order key, if it is one of this stream's. */
  rowsOf(order: number): string[] | undefined {
    return this.underway.get(order)?.rows;
  }

  fail(order: number, operator: string, cause: string): void {
    const event = this.underway.get(order);
    if (!event) return;
    // On two branches the first failure depends on how batches were cut, so the choice goes by text.
    const failure = { outcome: "failed", operator, cause } as const;
    if (!event.failure || JSON.stringify(failure) < JSON.stringify(event.failure)) event.failure = failure;
  }

  /** Answers the events before the frontier, and returns the time of the last. */
  pass(frontier: Position, asList: boolean): number {
    let latest = -Infinity;
    for (const { line, time, order, rows, failure } of this.underway.values()) {
      if (!precedes(time, order, frontier)) break;
      this.underway.delete(order);
      const reply = asList || rows.length > 1 ? `[${rows.join(",")}]` : rows[0];
      this.answer(line, rows.length > 0 ? { outcome: "replied", reply } : (failure ?? FILTERED));
      latest = time;
    }
    return latest;
  }

  /** For a stream without a reply: what hasn't been set aside on entering is accepted. */
  acceptAll(): void {
    this.underway.clear();
    for (const post of this.posts) {
      post.answers.forEach((answer, at) => (post.answers[at] = answer ?? ACCEPTED));
      post.unanswered = 0;
    }
  }

  /** Hands over the posts whose events all have their answers. */
  flush(): void {
    const { posts } = this;
    this.posts = posts.filter(({ unanswered }) => unanswered > 0);
    for (const { record, answers, unanswered } of posts)
      if (unanswered === 0) this.onAnswered(record, answers as EventAnswer[]);
  }

  save(): SavedPosts {
    return {
      posts: this.posts.map(({ record, answers }) => ({ record, answers: [...answers] })),
      underway: Array.from(this.underway.values(), (event) => ({ ...event, rows: [...event.rows] })),
    };
  }

  restore({ posts, underway }: SavedPosts): void {
    this.posts = posts.map((post) => ({ ...post, unanswered: post.answers.filter((answer) => !answer).length }));
    for (const event of underway) this.underway.set(event.order, event);
  }

  private answer(line: number, answer: EventAnswer): void {
    const { posts } = this;
    let [low, high] = [0, posts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (posts[middle].record.firstLine <= line) low = middle + 1;
      else high = middle;
    }
    const post = posts[low - 1] as OpenPost | undefined;
    if (!post || post.answers[line - post.record.firstLine] !== null) return;
    post.answers[line - post.record.firstLine] = answer;
    post.unanswered--;
  }
}
