import { encodeColumn, encodedReader, type EncodedColumn } from "../../columns/saved-rows.ts";
import { inSlices } from "../../storage/in-slices.ts";
import type { Stateful } from "../../storage/saved.ts";
import type { Answered, EventAnswer } from "./answers.ts";

const KEEP_MS = 24 * 3_600_000;
const KEEP_BYTES = 64 * 2 ** 20;
/** What a key takes besides its own text and its answer's. */
const ENTRY_BYTES = 128;
const PAGE_ENTRIES = 1024;

export const ACCEPTED: EventAnswer = { outcome: "accepted" };

/** A column for each part of an entry, oldest first. */
interface Entries {
  readonly keys: string[];
  /** Of the post's format and body. */
  readonly digests: string[];
  readonly postedAtMs: number[];
  /** Each is a StoredAnswer as JSON. */
  readonly answers: string[];
}

/** The same in pages, which are encoded while the job goes on. */
export type SavedAnswers = readonly {
  readonly keys: EncodedColumn;
  readonly digests: EncodedColumn;
  readonly postedAtMs: Float64Array;
  readonly answers: EncodedColumn;
}[];

/** `others` has the events that were not simply accepted, with their places. */
type StoredAnswer = [count: number, isSingle: boolean, others: [number, EventAnswer][]];

/** The answers that a stream's idempotency keys got. The oldest are forgotten by age, or to make room. */
export class AnswerMemory implements Stateful<SavedAnswers> {
  private entries: Entries = { keys: [], digests: [], postedAtMs: [], answers: [] };
  /** Entries are numbered from the first ever. Those before `oldest` are forgotten, and those before `cut` gone. */
  private readonly numbers = new Map<string, number>();
  private oldest = 0;
  private cut = 0;
  private sizeBytes = 0;

  constructor(
    private readonly keepMs = KEEP_MS,
    private readonly keepBytes = KEEP_BYTES,
  ) {}

  find(key: string, nowMs: number): { digest: string; answer: Answered } | null {
    const number = this.numbers.get(key);
    if (number === undefined) return null;
    const { digests, postedAtMs, answers } = this.entries;
    const at = number - this.cut;
    if (postedAtMs[at] < nowMs - this.keepMs) return null;
    const [count, isSingle, others] = JSON.parse(answers[at]) as StoredAnswer;
    const events = new Array<EventAnswer>(count).fill(ACCEPTED);
    for (const [place, answer] of others) events[place] = answer;
    return { digest: digests[at], answer: { kind: "answered", events, isSingle, isRepeat: true } };
  }

  add(key: string, digest: string, postedAtMs: number, { events, isSingle }: Answered): void {
    const others: StoredAnswer[2] = [];
    events.forEach((answer, place) => answer.outcome === "accepted" || others.push([place, answer]));
    this.append(key, digest, postedAtMs, JSON.stringify([events.length, isSingle, others] satisfies StoredAnswer));
    this.forgetBefore(postedAtMs - this.keepMs);
  }

  save(): Promise<SavedAnswers> {
    const { keys, digests, postedAtMs, answers } = this.remembered();
    return inSlices(keys.length, PAGE_ENTRIES, (from, to) => ({
      keys: encodeColumn(keys.slice(from, to)),
      digests: encodeColumn(digests.slice(from, to)),
      postedAtMs: new Float64Array(postedAtMs.slice(from, to)),
      answers: encodeColumn(answers.slice(from, to)),
    }));
  }

  restore(pages: SavedAnswers): void {
    for (const { keys, digests, postedAtMs, answers } of pages) {
      const [keyAt, digestAt, answerAt] = [keys, digests, answers].map(encodedReader) as ((at: number) => string)[];
      postedAtMs.forEach((time, at) => this.append(keyAt(at), digestAt(at), time, answerAt(at)));
    }
  }

  private remembered(): Entries {
    const { keys, digests, postedAtMs, answers } = this.entries;
    const from = this.oldest - this.cut;
    return {
      keys: keys.slice(from),
      digests: digests.slice(from),
      postedAtMs: postedAtMs.slice(from),
      answers: answers.slice(from),
    };
  }

  private append(key: string, digest: string, postedAtMs: number, answer: string): void {
    const { entries } = this;
    this.numbers.set(key, this.cut + entries.keys.length);
    entries.keys.push(key);
    entries.digests.push(digest);
    entries.postedAtMs.push(postedAtMs);
    entries.answers.push(answer);
    this.sizeBytes += ENTRY_BYTES + key.length + answer.length;
  }

  /** The newest entry stays, whatever its size. */
  private forgetBefore(timeMs: number): void {
    const { keys, postedAtMs, answers } = this.entries;
    let at = this.oldest - this.cut;
    for (; at < keys.length - 1 && (postedAtMs[at] < timeMs || this.sizeBytes > this.keepBytes); at++) {
      // A key that had run out may have been used again.
      if (this.numbers.get(keys[at]) === this.cut + at) this.numbers.delete(keys[at]);
      this.sizeBytes -= ENTRY_BYTES + keys[at].length + answers[at].length;
      keys[at] = answers[at] = "";
    }
    this.oldest = this.cut + at;
    if (2 * at <= keys.length) return;
    this.entries = this.remembered();
    this.cut = this.oldest;
  }
}
