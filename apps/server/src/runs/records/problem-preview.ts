import type { Problem } from "@millrace/shared";

const MAX_PROBLEMS_PER_KIND = 1000;
const MAX_PROBLEM_TEXT_LENGTH = 2000;

export type ProblemCounts = Partial<Record<Problem["kind"], number>>;

/** The first problems of each kind, with long texts cut short. */
export class ProblemPreview {
  private readonly problems: Problem[] = [];

  /** `counts` has how many of each kind are kept. */
  constructor(private counts: ProblemCounts = {}) {}

  get kept(): number {
    return Object.values(this.counts).reduce((sum, count) => sum + count, 0);
  }

  save(): ProblemCounts {
    return this.counts;
  }

  add(problem: Problem): void {
    const count = this.counts[problem.kind] ?? 0;
    if (count === MAX_PROBLEMS_PER_KIND) return;
    this.counts = { ...this.counts, [problem.kind]: count + 1 };
    this.problems.push(shortened(problem));
  }

  take(): Problem[] {
    return this.problems.splice(0);
  }
}

export function shortened<Item extends object>(item: Item): Item {
  return Object.fromEntries(
    Object.entries(item).map(([name, value]: [string, unknown]) => [name, shorten(value)]),
  ) as Item;
}

function shorten(value: unknown): unknown {
  const isLong = typeof value === "string" && value.length > MAX_PROBLEM_TEXT_LENGTH;
  return isLong ? `${value.slice(0, MAX_PROBLEM_TEXT_LENGTH)}…` : value;
}
