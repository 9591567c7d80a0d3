import type { LateEvent, RejectedRecord } from "@millrace/shared";
import type { Batch } from "../../columns/batch.ts";
import { valueAt, type Rows } from "../../columns/rows.ts";
import { valueToJson } from "../../formats/index.ts";
import type { PlanNode, SourceNode } from "../../plan/plan.ts";
import { causesOf } from "../../plan/upstream.ts";
import type { Saved, Stateful } from "../../storage/saved.ts";
import type { FailedEvent } from "../run-context.ts";
import type { Witness } from "../sources/witness.ts";
import { AnswerMemory, type SavedAnswers } from "./answer-memory.ts";
import type { Answered } from "./answers.ts";
import type { EventTimes } from "./event-times.ts";
import { lineAfter, OpenPosts, type PostRecord, type SavedPosts } from "./open-posts.ts";
import type { Note } from "./post-source.ts";

interface SavedTracker {
  readonly nextLine: number;
  /** Null before the first event. */
  readonly latest: number | null;
  readonly open: SavedPosts;
  readonly remembered: SavedAnswers;
}

export interface TrackerListener {
  /** Posts have entered the job, or their events have got their timestamps. */
  entered(latest: number): void;
  answered(record: PostRecord, answer: Answered): void;
}

/** Works out the answers to a stream's posts from the log alone, so that a replay comes to the same ones. */
export class PostTracker implements Witness, Stateful<SavedTracker> {
  readonly memory = new AnswerMemory();
  readonly open = new OpenPosts((record, events) => {
    const answer: Answered = { kind: "answered", events, isSingle: record.isSingle, isRepeat: false };
    const { idempotency, postedAtMs } = record;
    if (idempotency) this.memory.add(idempotency.key, idempotency.digest, postedAtMs, answer);
    this.listener.answered(record, answer);
  });
  /** The line after the last that has entered. */
  nextLine = 1;
  /** The highest timestamp of the events that have entered, and of those that have had a reply. */
  latest = -Infinity;
  latestReplied = -Infinity;
  /** The operators between the stream and its reply. */
  private readonly path: PlanNode[];
  private readonly repliesWithList: boolean;
  private readonly replyLabels: string[];

  constructor(
    private readonly node: SourceNode,
    private readonly times: EventTimes,
    private readonly listener: TrackerListener,
  ) {
    this.path = node.reply ? [...causesOf(node.reply)].filter((each) => causesOf(each).has(node)) : [];
    this.repliesWithList = this.path.some(({ kind }) => kind === "flatMap");
    this.replyLabels = node.reply?.fields.map(({ name }, at) => `${at > 0 ? "," : ""}${JSON.stringify(name)}:`) ?? [];
  }

  enter(note: Saved, given: Rows, watermark: number): Rows {
    const { arrivedMs, posts } = note as Note;
    for (const record of posts) {
      this.open.open(record);
      this.nextLine = lineAfter(record);
    }
    const { rows, latest } = this.times.stamp(given, arrivedMs, watermark);
    this.advance(latest);
    // By then the source has set aside what is rejected or late.
    queueMicrotask(() => this.settle());
    return rows;
  }

  setAside(line: number, problem: RejectedRecord | LateEvent): void {
    this.open.setAside(line, problem);
  }

  ordered(lines: ArrayLike<number>, time: Float64Array, firstOrder: number): void {
    if (this.node.reply)
      for (let at = 0; at < lines.length; at++) this.open.follow(lines[at], time[at], firstOrder + at);
    this.advance(time[lines.length - 1]);
  }

  failed({ operator, declaredAt, rows, row }: FailedEvent, cause: string): void {
    // A map, filter or flatMap has its kind for a name, and only its place in the code tells it from another.
    const isOnPath = this.path.some(
      ({ name, kind, location }) => name === operator && (name !== kind || location === declaredAt),
    );
    if (isOnPath) this.open.fail(rows.order[row], operator, cause);
  }

  /** Takes what the stream of the reply emits, which may stem from other streams too. */
  replied({ length, columns, order, frontier }: Batch): void {
    const { fields } = this.node.reply as PlanNode;
    for (let row = 0; row < length; row++) {
      const rows = this.open.rowsOf(order[row]);
      if (!rows) continue;
      let json = "{";
      for (let at = 0; at < fields.length; at++)
        json += this.replyLabels[at] + valueToJson(fields[at].type, valueAt(fields[at].type, columns[at], row));
      rows.push(`${json}}`);
    }
    const passed = this.open.pass(frontier, this.repliesWithList);
    if (passed === -Infinity) return;
    this.latestReplied = Math.max(this.latestReplied, passed);
    this.open.flush();
  }

  /** Answers the posts that need nothing more of the job. */
  settle(): void {
    if (!this.node.reply) this.open.acceptAll();
    this.open.flush();
  }

  async save(): Promise<SavedTracker> {
    const latest = this.latest === -Infinity ? null : this.latest;
    return { nextLine: this.nextLine, latest, open: this.open.save(), remembered: await this.memory.save() };
  }

  restore({ nextLine, latest, open, remembered }: SavedTracker): void {
    this.nextLine = nextLine;
    this.latest = latest ?? -Infinity;
    this.open.restore(open);
    this.memory.restore(remembered);
    this.settle();
  }

  private advance(time: number): void {
    if (time > this.latest) this.latest = time;
    this.listener.entered(this.latest);
  }
}
