import type { Contents, PatternRow } from "./registers.ts";
import type { Lookback } from "./row-reader.ts";
import type { Stage } from "./stage.ts";

/** The search for the match that begins at one row. */
export interface Attempt {
  readonly partition: Partition;
  readonly first: PatternRow;
  readonly startTime: number;
  /** Null once the search is over. */
  search: { readonly stage: Stage; cohort: Cohort } | null;
  /** What it found, while that waits for earlier attempts. */
  match: Contents | null;
  earlier: Attempt | null;
  later: Attempt | null;
}

/** Attempts that have the same threads, and so move as one. */
export interface Cohort {
  stage: Stage;
  /** It may still list some whose search is over. */
  members: Attempt[];
  searching: number;
}

/** The attempts among the rows of one key, as a linked list in the order of their first rows. */
export class Partition implements Lookback {
  rowCount = 0;
  readonly recent: unknown[] = [];
  matchCount = 0;
  cohorts: Cohort[] = [];
  threadCount = 0;
  attemptCount = 0;
  oldest: Attempt | null = null;
  newest: Attempt | null = null;
  /** Its share of the kernel's synopsis, as last counted. */
  rows = 0;
  sizeBytes = 0;

  constructor(
    readonly key: unknown,
    readonly cells: readonly unknown[],
  ) {}

  begin(first: PatternRow, startTime: number, stage: Stage): Attempt {
    const cohort: Cohort = { stage, members: [], searching: 0 };
    this.cohorts.push(cohort);
    return this.append(first, startTime, { stage, cohort });
  }

  append(first: PatternRow, startTime: number, search: Attempt["search"]): Attempt {
    const attempt: Attempt = {
      partition: this,
      first,
      startTime,
      search,
      match: null,
      earlier: this.newest,
      later: null,
    };
    // Most cohorts never get a second member, and a push would reserve room for many.
    if (search && search.cohort.searching++ === 0) search.cohort.members = [attempt];
    else search?.cohort.members.push(attempt);
    if (this.newest) this.newest.later = attempt;
    else this.oldest = attempt;
    this.newest = attempt;
    this.attemptCount++;
    return attempt;
  }

  endSearch(attempt: Attempt): void {
    if (attempt.search === null) return;
    const { cohort } = attempt.search;
    attempt.search = null;
    if (--cohort.searching * 2 < cohort.members.length - 8)
      cohort.members = cohort.members.filter(({ search }) => search);
  }

  remove(attempt: Attempt): void {
    const { earlier, later } = attempt;
    this.endSearch(attempt);
    if (earlier) earlier.later = later;
    else this.oldest = later;
    if (later) later.earlier = earlier;
    else this.newest = earlier;
    attempt.earlier = attempt.later = attempt.match = null;
    this.attemptCount--;
  }

  /** Removes the attempts that began after this one, or with null all. */
  removeAfter(attempt: Attempt | null): void {
    while (this.newest && this.newest !== attempt) this.remove(this.newest);
  }
}

/** Moves all members of a cohort to an older one, with which they go on in this stage. */
export function absorb(older: Cohort, younger: Cohort, stage: Stage): void {
  for (const member of younger.members) {
    if (member.search === null) continue;
    member.search.cohort = older;
    older.members.push(member);
  }
  older.searching += younger.searching;
  older.stage = stage;
  younger.searching = 0;
}
