import type { RowPattern } from "@millrace/shared/cql";
import type { Measures } from "./measures.ts";
import { absorb, type Attempt, type Cohort, type Partition } from "./partition.ts";
import type { Contents, PatternRow } from "./registers.ts";
import { Seen } from "./seen.ts";
import { mergeStages, traceFrom, type Path } from "./stage.ts";
import type { Stepper } from "./stepper.ts";

/*
 * Every row begins an attempt, and all attempts move on together, so no row is read twice. An attempt's match is its
 * best accepted path, once no preferred thread is left. It is reported when the earlier attempts are over, since one of
 * their matches may skip it.
 *
 * Attempts would pile up over a run of rows, as for `A+ B`. Two things keep the work per row from growing:
 *
 * - Where a match skips past its last row and has no deadline, any later match of an attempt covers all the attempts
 *   begun since. A thread equal to one of an earlier attempt then either fails or is skipped, and is dropped at once.
 * - Otherwise attempts with equal threads form a cohort, which moves as one (stage.ts).
 */

export class Matcher {
  private readonly isExclusive: boolean;
  /** No match bears on another, so each is reported as soon as it is found. */
  private readonly isIndependent: boolean;
  private readonly seen = new Seen<Cohort>((a, b) => this.stepper.haveSameThreads(a.stage, b.stage));
  private readonly found: Attempt[] = [];

  constructor(
    { afterMatch, withinMs }: RowPattern,
    private readonly stepper: Stepper,
    private readonly measures: Measures,
    /** Reports a match, and gives the row at which the search goes on. */
    private readonly onMatch: (attempt: Attempt, match: Contents) => number,
  ) {
    this.isExclusive = afterMatch.to === "pastLastRow" && withinMs === null;
    this.isIndependent = afterMatch.to === "nextRow" && !measures.usesMatchNumber;
  }

  /** Gives the attempt that the row begins, unless it fails at once. */
  take(partition: Partition, row: PatternRow, time: number): Attempt | null {
    const { stepper, isExclusive } = this;
    let isCovered = false;
    stepper.beginRound();
    for (const cohort of partition.cohorts) {
      if (cohort.searching === 0) continue;
      if (stepper.step(cohort.stage, row) && isExclusive) {
        partition.removeAfter(cohort.members[0]);
        isCovered = true;
      }
      if (!isExclusive) stepper.beginRound();
    }
    let attempt: Attempt | null = null;
    if (!isCovered) {
      const stage = stepper.start();
      stepper.step(stage, row);
      if (stage.threads.length > 0 || stage.accepted) attempt = partition.begin(row, time, stage);
    }
    if (partition.cohorts.length > 0) this.review(partition);
    return attempt;
  }

  /** The time of Within is up for an attempt. */
  expire(attempt: Attempt): void {
    if (attempt.search === null) return;
    this.settle(attempt, this.stepper.pathAtDeadline(attempt.search.cohort.stage));
    this.release(attempt.partition);
  }

  /** No more rows will come, so each attempt's best match so far is its match. */
  finish(partition: Partition): void {
    for (const cohort of partition.cohorts) if (cohort.searching > 0) this.settleAll(cohort);
    this.release(partition);
  }

  private review(partition: Partition): void {
    const { cohorts } = partition;
    for (const cohort of cohorts) if (cohort.searching > 0 && cohort.stage.threads.length === 0) this.settleAll(cohort);
    this.release(partition);
    if (!this.isExclusive && cohorts.length > 1) this.mergeEqual(cohorts);
    let kept = 0;
    partition.threadCount = 0;
    for (const cohort of cohorts) {
      if (cohort.searching === 0) continue;
      cohorts[kept++] = cohort;
      partition.threadCount += cohort.stage.threads.length;
    }
    while (cohorts.length > kept) cohorts.pop();
  }

  private mergeEqual(cohorts: readonly Cohort[]): void {
    const { seen, stepper } = this;
    seen.clear();
    for (const cohort of cohorts) {
      const equal = cohort.searching > 0 && seen.add(cohort, stepper.hashOfThreads(cohort.stage));
      if (equal) absorb(equal, cohort, mergeStages(equal.stage, cohort.stage, this.measures.trace));
    }
  }

  private settleAll({ members, stage }: Cohort): void {
    for (const member of members) this.settle(member, stage.accepted);
  }

  private settle(attempt: Attempt, path: Path | null): void {
    if (attempt.search === null) return;
    attempt.match = traceFrom(attempt.search.stage, path, this.measures.trace);
    attempt.partition.endSearch(attempt);
    if (attempt.match === null) attempt.partition.remove(attempt);
    else if (this.isIndependent) this.found.push(attempt);
  }

  /** Reports the matches that have become certain, in the order of their first rows. */
  private release(partition: Partition): void {
    if (this.found.length > 0) {
      for (const attempt of this.found.splice(0).sort((a, b) => a.first.index - b.first.index)) {
        this.onMatch(attempt, attempt.match as Contents);
        partition.remove(attempt);
      }
    }
    while (partition.oldest?.match) {
      const resumeAt = this.onMatch(partition.oldest, partition.oldest.match);
      while (partition.oldest && partition.oldest.first.index < resumeAt) partition.remove(partition.oldest);
    }
  }
}
