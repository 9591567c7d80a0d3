import { Misfit } from "../../columns/conform.ts";
import type { ReadOptions } from "../request.ts";

/** The two readings of a number and of a date, and the only one that a bare time can vote for. */
export const DECIMAL_POINT = 0;
export const DECIMAL_COMMA = 1;
export const DAY_FIRST = 0;
export const MONTH_FIRST = 1;
export const USUAL_UNIT = 0;
export const UNKNOWN = 2;
export type Reading = 0 | 1 | typeof UNKNOWN;

/** A reading wins with this many votes for each vote against it. */
const CLEAR_MAJORITY = 3;
/** It takes more than a stray small number among Unix seconds to make them ticks. */
const UNIT_QUORUM = 3;

/** What a column's values have voted and been told, as plain data. */
export interface Tally {
  readonly votes: readonly number[];
  readonly answers: number;
}

/** A value with two readings, and nothing to choose between them. */
export class Ambiguous extends Misfit {}

/**
 * Which of two readings a column follows. Values that have only one reading (13/04/2021; 1,5) vote. A value that has
 * both (03/04/2021; 1,234) follows the column's votes, else those of the whole input, else what is usual for its form.
 */
export class Convention {
  private readonly votes = [0, 0];
  /** Bit `3 × usual + answer` is set once `choose(usual)` has given that answer. */
  private answers = 0;
  private closed = false;

  /** Fewer votes than `quorum` count for nothing. */
  constructor(
    private readonly inputVotes: number[],
    private readonly quorum = 1,
  ) {}

  get hasQuorum(): boolean {
    return this.votes[0] + this.votes[1] >= this.quorum;
  }

  vote(reading: 0 | 1): void {
    if (this.closed) return;
    this.votes[reading]++;
    this.inputVotes[reading]++;
  }

  choose(usual: Reading): Reading {
    const answer = this.decide(usual);
    this.answers |= 1 << (3 * usual + answer);
    return answer;
  }

  get tally(): Tally {
    return { votes: this.votes, answers: this.answers };
  }

  add({ votes, answers }: Tally): void {
    votes.forEach((count, reading) => {
      this.votes[reading] += count;
      this.inputVotes[reading] += count;
    });
    this.answers |= answers;
  }

  /** Ends the vote, and says whether every answer since the last call still stands. */
  close(): boolean {
    const { answers } = this;
    this.closed = true;
    this.answers = 0;
    return ([0, 1, UNKNOWN] as const).every((usual) => {
      const given = (answers >> (3 * usual)) & 0b111;
      return given === 0 || given === 1 << this.decide(usual);
    });
  }

  private decide(usual: Reading): Reading {
    const votes = this.votes[0] + this.votes[1] > 0 ? this.votes : this.inputVotes;
    const leader = votes[0] > votes[1] ? 0 : 1;
    if (votes[leader] < this.quorum) return usual;
    if (votes[leader] < CLEAR_MAJORITY * votes[1 - leader]) return leader === usual ? usual : UNKNOWN;
    // A single odd value casts doubt on the usual reading, but doesn't overturn it.
    return usual === 1 - leader && this.inputVotes[leader] === 1 ? UNKNOWN : leader;
  }
}

type Topic = "number" | "date" | "unit";

/** How one input writes numbers and dates. A file keeps it from its scan to its reading. */
export class Conventions {
  /** The byte between a record's fields; null for JSON. */
  delimiter: number | null = null;
  private readonly columns = new Map<string, Convention>();
  private readonly votes = { number: [0, 0], date: [0, 0] };

  constructor(readonly options: ReadOptions) {}

  of(topic: Topic, path: string): Convention {
    const key = `${topic} ${path}`;
    const convention = this.columns.get(key) ?? this.newConvention(topic);
    this.columns.set(key, convention);
    return convention;
  }

  get tallies(): Map<string, Tally> {
    return new Map([...this.columns].map(([key, { tally }]) => [key, tally]));
  }

  /** Takes in what was seen of another part of the input. */
  add(tallies: ReadonlyMap<string, Tally>): void {
    for (const [key, tally] of tallies) {
      const [topic] = key.split(" ");
      this.of(topic as Topic, key.slice(topic.length + 1)).add(tally);
    }
  }

  /** Ends all votes, and says whether what has been read so far was read rightly. */
  close(): boolean {
    return [...this.columns.values()].map((convention) => convention.close()).every(Boolean);
  }

  /** One column's unit says nothing about another's. */
  private newConvention(topic: Topic): Convention {
    return topic === "unit" ? new Convention([0, 0], UNIT_QUORUM) : new Convention(this.votes[topic]);
  }
}
