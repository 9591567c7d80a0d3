import { Partition, type Attempt, type Cohort } from "./partition.ts";
import type { CellReader, CellWriter } from "./saved-cells.ts";
import type { Path, Stage, Thread } from "./stage.ts";

/*
 * A partition is stored as a run of numbers and [lists of cells], since objects would be slow to copy and to write. Stages
 * and cohorts are named by their places. A * is a count and so many items, and −1 stands for none.
 *
 *   partition   [key] rowCount matchCount [recent] stage* cohort* attempt*
 *   stage       next thread* accepted:path
 *   thread      path state [memory]        state: a variable's place in the pattern, with counted repeats written out
 *   path        origin [trace]  or  −1
 *   cohort      stage
 *   attempt     index [cells] [others] startTime, and then  stage cohort turn  or  −1 [match]
 *
 * `turn` orders the attempts of all partitions whose time is up at one instant.
 */

const ABSENT = -1;
/** Up to so many, a search is quicker than a Map. */
const FEW = 8;

/** Numbers things in the order in which it first meets them. */
class Numbering<Item> {
  readonly items: Item[] = [];
  private places: Map<Item, number> | null = null;

  of(item: Item): number {
    const { items } = this;
    if (items.length > FEW) this.places ??= new Map(items.map((each, place) => [each, place]));
    const place = this.places ? (this.places.get(item) ?? ABSENT) : items.indexOf(item);
    if (place !== ABSENT) return place;
    this.places?.set(item, items.length);
    return items.push(item) - 1;
  }
}

export function writePartition(partition: Partition, out: CellWriter, turns: ReadonlyMap<Attempt, number>): void {
  const stages = new Numbering<Stage>();
  const cohorts = new Numbering<Cohort>();
  for (let attempt = partition.oldest; attempt; attempt = attempt.later)
    if (attempt.search) stages.of(attempt.search.stage);
  // An array's iterator also visits what is added on the way.
  for (const { next } of stages.items) if (next) stages.of(next);
  for (const cohort of partition.cohorts) if (cohort.searching > 0) cohorts.of(cohort);

  out.list(partition.cells).number(partition.rowCount).number(partition.matchCount).list(partition.recent);
  out.number(stages.items.length);
  for (const { next, threads, accepted } of stages.items) {
    out.number(next ? stages.of(next) : ABSENT).number(threads.length);
    for (const { origin, trace, state, memory } of threads) out.number(origin).list(trace).number(state).list(memory);
    if (accepted) out.number(accepted.origin).list(accepted.trace);
    else out.number(ABSENT);
  }
  out.number(cohorts.items.length);
  for (const { stage } of cohorts.items) out.number(stages.of(stage));
  out.number(partition.attemptCount);
  for (let attempt = partition.oldest; attempt; attempt = attempt.later) {
    const { first, startTime, search, match } = attempt;
    out.number(first.index).list(first.cells).list(first.others).number(startTime);
    if (search)
      out
        .number(stages.of(search.stage))
        .number(cohorts.of(search.cohort))
        .number(turns.get(attempt) ?? ABSENT);
    else out.number(ABSENT).list(match ?? []);
  }
}

/** Each attempt that has a deadline is put at its turn in `timed`. */
export function readPartition(from: CellReader, keyOf: (cells: unknown[]) => unknown, timed: Attempt[]): Partition {
  const key = from.list();
  const partition = new Partition(keyOf(key), key);
  partition.rowCount = from.number();
  partition.matchCount = from.number();
  for (const cell of from.list()) partition.recent.push(cell);

  const nexts: number[] = [];
  const stages = from.several((): Stage => {
    nexts.push(from.number());
    const threads = from.several((): Thread => ({
      origin: from.number(),
      trace: from.list(),
      state: from.number(),
      memory: from.list(),
    }));
    return { threads, accepted: readPath(from), next: null };
  });
  stages.forEach((stage, at) => (stage.next = nexts[at] === ABSENT ? null : stages[nexts[at]]));
  partition.cohorts = from.several((): Cohort => ({ stage: stages[from.number()], members: [], searching: 0 }));
  partition.threadCount = partition.cohorts.reduce((sum, { stage }) => sum + stage.threads.length, 0);

  for (let left = from.number(); left > 0; left--) {
    const first = { index: from.number(), cells: from.list(), others: from.list() };
    const [startTime, stage] = [from.number(), from.number()];
    const search = stage === ABSENT ? null : { stage: stages[stage], cohort: partition.cohorts[from.number()] };
    const attempt = partition.append(first, startTime, search);
    const turn = search ? from.number() : ABSENT;
    if (turn !== ABSENT) timed[turn] = attempt;
    if (!search) attempt.match = from.list();
  }
  return partition;
}

function readPath(from: CellReader): Path | null {
  const origin = from.number();
  return origin === ABSENT ? null : { origin, trace: from.list() };
}
