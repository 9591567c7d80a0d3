import { formatDiagnostic } from "@millrace/engine";
import type { Problem } from "@millrace/shared";
import { formatCount } from "@millrace/shared/counts";

const MAX_KINDS = 50;
const EXAMPLES_PER_KIND = 3;
const MAX_LINE_LENGTH = 400;

/** Shows the first few problems of each kind as they come, and counts the rest. */
export class ProblemReport {
  private readonly kinds = new Map<string, { first: string; count: number }>();
  private ofOtherKinds = 0;

  /** The line to show now, if any. */
  add(problem: Problem): string | null {
    const key = kindOf(problem);
    let kind = this.kinds.get(key);
    if (!kind && this.kinds.size === MAX_KINDS) {
      this.ofOtherKinds++;
      return null;
    }
    if (!kind) this.kinds.set(key, (kind = { first: lineOf(problem), count: 0 }));
    return ++kind.count <= EXAMPLES_PER_KIND ? lineOf(problem) : null;
  }

  /** Lines that account for what `add` didn't show. */
  remainder(): string[] {
    const lines = [...this.kinds.values()]
      .filter(({ count }) => count > EXAMPLES_PER_KIND)
      .map(({ first, count }) => `${formatCount(count - EXAMPLES_PER_KIND)} more like ${first}`);
    if (this.ofOtherKinds > 0) lines.push(`${formatCount(this.ofOtherKinds)} more of other kinds`);
    return lines;
  }
}

function kindOf(problem: Problem): string {
  if (problem.kind === "late") return `late ${problem.input}`;
  if (problem.kind === "error")
    return `error ${problem.operator} ${problem.location?.line} ${pattern(problem.message)}`;
  return `rejected ${problem.input} ${problem.field} ${pattern(problem.cause)}`;
}

/** A message without the values that differ from one record to the next. */
function pattern(message: string): string {
  return message.slice(0, MAX_LINE_LENGTH).replace(/"(?:[^"\\]|\\.)*"?|-?\d[\d.]*/g, "_");
}

function lineOf(problem: Problem): string {
  const text = describe(problem);
  const line = text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
  // A record's text must not reach the terminal as commands.
  return line.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

function describe(problem: Problem): string {
  switch (problem.kind) {
    case "rejected": {
      const field = problem.field === null ? "" : `, field "${problem.field}"`;
      return `${problem.file}:${problem.line}: rejected${field}: ${problem.cause}`;
    }
    case "late":
      return `${problem.input}: late by ${problem.frontier - problem.ts} ms (see --slack): ${problem.event}`;
    case "error": {
      const message = `error in "${problem.operator}": ${problem.message}, for the event ${problem.event}`;
      return formatDiagnostic({ message, location: problem.location });
    }
  }
}
