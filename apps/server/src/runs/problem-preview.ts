import type { Problem } from "@millrace/shared";

const MAX_PROBLEMS_PER_KIND = 1000;
const MAX_PROBLEM_TEXT_LENGTH = 2000;

/** The first problems of each kind, with long texts cut short. */
export class ProblemPreview {
  private readonly counts = { rejected: 0, late: 0, error: 0 };
  private readonly problems: Problem[] = [];

  add(problem: Problem): void {
    if (++this.counts[problem.kind] > MAX_PROBLEMS_PER_KIND) return;
    const entries = Object.entries(problem).map(([name, value]: [string, unknown]) => [name, shorten(value)]);
    this.problems.push(Object.fromEntries(entries) as Problem);
  }

  take(): Problem[] {
    return this.problems.splice(0);
  }
}

function shorten(value: unknown): unknown {
  const isLong = typeof value === "string" && value.length > MAX_PROBLEM_TEXT_LENGTH;
  return isLong ? `${value.slice(0, MAX_PROBLEM_TEXT_LENGTH)}…` : value;
}
