import type { Attempt, Cohort, Partition } from "./partition.ts";
import type { Contents, PatternRow } from "./registers.ts";
import type { CellRestorer, CellSaver } from "./saved-cells.ts";
import type { Path, Stage, Thread } from "./stage.ts";

/** A thread's state is the place of a variable in the pattern, with counted repeats written out. */
interface SavedStage {
  readonly threads: readonly Thread[];
  readonly accepted: Path | null;
  readonly next: number | null;
}

interface SavedAttempt {
  readonly first: PatternRow;
  readonly startTime: number;
  /** `turn` orders the attempts of all partitions whose time is up at one instant. */
  readonly search: { readonly stage: number; readonly cohort: number; readonly turn: number } | null;
  readonly match: Contents | null;
}

/** Stages and cohorts are named by their places in these lists. */
export interface SavedPartition {
  readonly key: readonly unknown[];
  readonly rowCount: number;
  readonly matchCount: number;
  readonly recent: readonly unknown[];
  readonly stages: readonly SavedStage[];
  /** The stage that each has reached. */
  readonly cohorts: readonly number[];
  /** In the order of their first rows. */
  readonly attempts: readonly SavedAttempt[];
}

type Cells = CellSaver | CellRestorer;

export function savePartition(partition: Partition, cells: CellSaver, turns: Map<Attempt, number>): SavedPartition {
  const stages = new Map<Stage, number>();
  const placeOf = (stage: Stage): number => stages.get(stage) ?? stages.set(stage, stages.size).size - 1;
  const cohorts = new Map(partition.cohorts.filter(({ searching }) => searching > 0).map((cohort, at) => [cohort, at]));
  const attempts: SavedAttempt[] = [];
  for (let attempt = partition.oldest; attempt; attempt = attempt.later) {
    const { first, startTime, search, match } = attempt;
    const turn = turns.get(attempt) ?? 0;
    attempts.push({
      first: convertRow(first, cells),
      startTime,
      search: search && { stage: placeOf(search.stage), cohort: cohorts.get(search.cohort) as number, turn },
      match: match && cells.list(match),
    });
  }
  const reached = Array.from(cohorts.keys(), ({ stage }) => placeOf(stage));
  // A Map's iterator also visits what is added on the way.
  const saved = Array.from(stages.keys(), (stage) => convertStage(stage, cells, stage.next && placeOf(stage.next)));
  const { rowCount, matchCount } = partition;
  const [key, recent] = [cells.list(partition.cells), cells.list([...partition.recent])];
  return { key, rowCount, matchCount, recent, stages: saved, cohorts: reached, attempts };
}

/** Fills an empty partition. Each attempt that is still searching is put at its turn in `timed`. */
export function restorePartition(
  partition: Partition,
  saved: SavedPartition,
  cells: CellRestorer,
  timed: Attempt[] | null,
): void {
  const stages = saved.stages.map((stage): Stage => convertStage(stage, cells, null));
  saved.stages.forEach(({ next }, at) => (stages[at].next = next === null ? null : stages[next]));
  partition.rowCount = saved.rowCount;
  partition.matchCount = saved.matchCount;
  for (const cell of cells.list(saved.recent)) partition.recent.push(cell);
  partition.cohorts = saved.cohorts.map((stage): Cohort => ({ stage: stages[stage], members: [], searching: 0 }));
  partition.threadCount = partition.cohorts.reduce((sum, { stage }) => sum + stage.threads.length, 0);
  for (const { first, startTime, search, match } of saved.attempts) {
    const found = search && { stage: stages[search.stage], cohort: partition.cohorts[search.cohort] };
    const attempt = partition.append(convertRow(first, cells), startTime, found);
    attempt.match = match && cells.list(match);
    if (search && timed) timed[search.turn] = attempt;
  }
}

function convertRow({ index, cells: own, others }: PatternRow, cells: Cells): PatternRow {
  return { index, cells: cells.list(own) as unknown[], others: cells.list(others) };
}

function convertStage<Next>(
  { threads, accepted }: Omit<Stage, "next">,
  cells: Cells,
  next: Next,
): Omit<Stage, "next"> & { next: Next } {
  return {
    threads: threads.map(({ origin, trace, state, memory }) => ({
      origin,
      trace: cells.list(trace),
      state,
      memory: cells.list(memory),
    })),
    accepted: accepted && { origin: accepted.origin, trace: cells.list(accepted.trace) },
    next,
  };
}
