import type { RunTotals } from "@millrace/shared";
import type { Agreement, Difference, Digests } from "@millrace/shared";
import { join } from "node:path";
import type { Entrant } from "./contest.ts";
import { firstDifference, firstUnmatched } from "./first-difference.ts";
import { Transcript } from "./transcript.ts";

export interface WarmUp {
  readonly totals: RunTotals;
  readonly digests: Digests;
}

/** Warms up each entrant, and holds its results against those of the first that keeps order. */
export async function warmUpAndCheck(
  entrants: readonly Entrant[],
  labels: readonly string[],
  scratchDir: string,
  announce: (variant: number) => Promise<void>,
): Promise<{ warmUps: WarmUp[]; agreement: Agreement }> {
  const hasUnordered = entrants.some(({ isUnordered }) => isUnordered);
  const warmUps: WarmUp[] = [];
  const transcribe = async (variant: number): Promise<Transcript> => {
    await announce(variant);
    const transcript = new Transcript(join(scratchDir, `variant-${variant}`));
    const totals = await entrants[variant].warmUp(transcript);
    warmUps[variant] = { totals, digests: await transcript.close(hasUnordered) };
    return transcript;
  };

  const first = entrants.findIndex(({ isUnordered }) => !isUnordered);
  const base = Math.max(0, first);
  const reference = await transcribe(base);
  const expected = warmUps[base].digests;
  const reordered: number[] = [];
  let difference: Difference | null = null;
  for (const [variant, { isUnordered }] of entrants.entries()) {
    if (variant === base) continue;
    const transcript = await transcribe(variant);
    const { state, output, unorderedOutput } = warmUps[variant].digests;
    let parting: Omit<Difference, "variants"> | null = null;
    if (output !== expected.output) {
      if (isUnordered && unorderedOutput === expected.unorderedOutput) reordered.push(variant);
      else if (difference === null && isUnordered) parting = await firstUnmatched(reference, transcript);
      else if (difference === null) parting = await firstDifference("output", reference, transcript);
    }
    if (state !== expected.state && difference === null)
      parting ??= await firstDifference("state", reference, transcript);
    if (parting) difference = { ...parting, variants: [base, variant] };
    transcript.remove();
  }
  reference.remove();
  return { warmUps, agreement: agreementOf(labels, reordered, difference) };
}

function agreementOf(labels: readonly string[], reordered: number[], difference: Difference | null): Agreement {
  if (difference) {
    const { part, variants, name, line } = difference;
    const where = `line ${line} of the ${part}, in ${JSON.stringify(name)}`;
    const summary = `The results differ: ${labels[variants[0]]} and ${labels[variants[1]]} part at ${where}.`;
    return { kind: "different", reordered, difference, summary };
  }
  if (reordered.length === 0) return { kind: "identical", reordered, difference, summary: IDENTICAL };
  const who = reordered.map((variant) => labels[variant]).join(" and ");
  const summary = `All variants gave the same state and the same rows; ${who} gave them in another order.`;
  return { kind: "reordered", reordered, difference, summary };
}

const IDENTICAL = "All variants gave identical state and output.";

const COUNTS = { committed: "commits", aborted: "aborts", outputRows: "output rows", errors: "errors" } as const;

/** A timed lap keeps no results, but its counts must be the expected ones. Null if they are. */
export function disagreementOfCounts(label: string, found: RunTotals, expected: RunTotals): Agreement | null {
  for (const [count, words] of Object.entries(COUNTS) as [keyof typeof COUNTS, string][]) {
    if (found[count] === expected[count]) continue;
    const summary = `The results differ: a round of ${label} had ${found[count]} ${words}, against ${expected[count]} before on the same input.`;
    return { kind: "different", reordered: [], difference: null, summary };
  }
  return null;
}
