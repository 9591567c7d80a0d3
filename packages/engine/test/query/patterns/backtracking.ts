/*
 * Match_Recognize by the book: from each row in turn, try the ways through the pattern in order of preferment. A result
 * is certain once everything that the search had to look at is known.
 *
 * A case has `term`, `tests` (for each variable, a function of the match so far and the partition), `afterMatch`,
 * `withinMs` and `isNumbered`. A match is a list of { row, index, variable }.
 */

export class TooManySteps extends Error {}

export function backtrack(patternCase, rows, lastInstant) {
  const { afterMatch, isNumbered } = patternCase;
  const found = [];
  let certainAt = -Infinity;
  for (let start = 0; start < rows.length;) {
    const { match, knownAt } = search(patternCase, rows, start, lastInstant);
    certainAt = afterMatch.to === "nextRow" && !isNumbered ? knownAt : Math.max(certainAt, knownAt);
    const resume = match && resumeAfter(afterMatch, match, start);
    if (match) found.push({ start, match, time: certainAt, isBadSkip: resume === null });
    start = resume ?? start + 1;
  }
  return found;
}

function resumeAfter(afterMatch, match, start) {
  if (afterMatch.to === "nextRow" || match.length === 0) return start + 1;
  if (afterMatch.to === "pastLastRow") return start + match.length;
  const target = match
    .filter(({ variable }) => afterMatch.variables.includes(variable))
    .at(afterMatch.to === "first" ? 0 : -1);
  return target && target.index > start ? target.index : null;
}

function search({ term: pattern, tests, withinMs }, rows, start, lastInstant) {
  const deadline = rows[start].time + (withinMs ?? Infinity);
  let knownAt = rows[start].time;
  let steps = 0;

  function rowAt(index) {
    const row = rows[index]?.time <= deadline ? rows[index] : null;
    knownAt = Math.max(knownAt, row ? row.time : Math.min(deadline, lastInstant));
    return row;
  }

  function walk(term, match, then) {
    if (++steps > 20_000) throw new TooManySteps();
    const { variable } = term;
    switch (term.kind) {
      case "variable": {
        const index = start + match.length;
        const row = rowAt(index);
        const longer = [...match, { row, index, variable }];
        return row && tests[variable](longer, rows) ? then(longer) : null;
      }
      case "absent":
        for (let index = start + match.length, row; (row = rowAt(index)); index++) {
          if (tests[variable]([...match, { row, index, variable }], rows)) return null;
        }
        return deadline <= lastInstant ? then(match) : null;
      case "sequence":
        return term.terms.reduceRight((rest, part) => (so) => walk(part, so, rest), then)(match);
      case "alternation":
        return term.terms.reduce((best, part) => best ?? walk(part, match, then), null);
      default:
        return repeat(term, 0, match, then);
    }
  }

  function repeat(term, count, match, then) {
    if (count === term.max) return then(match);
    const again = () =>
      walk(term.term, match, (longer) =>
        count >= term.min && longer.length === match.length ? then(longer) : repeat(term, count + 1, longer, then),
      );
    if (count < term.min) return again();
    return term.reluctant ? (then(match) ?? again()) : (again() ?? then(match));
  }

  const match = walk(pattern, [], (whole) => whole);
  return { match, knownAt };
}
