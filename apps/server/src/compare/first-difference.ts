import type { Difference } from "@millrace/shared";
import { digestOfLine, type Transcript } from "./transcript.ts";

const MAX_LINE_LENGTH = 10_000;

type Parting = Omit<Difference, "variants">;

/** Where two transcripts part, line by line. Null if they don't. */
export async function firstDifference(part: Difference["part"], a: Transcript, b: Transcript): Promise<Parting | null> {
  const readers = [a.lines(part), b.lines(part)];
  try {
    for (let line = 1; ; line++) {
      const [ours, theirs] = [(await readers[0].next()).value, (await readers[1].next()).value];
      if (ours !== theirs) return parting(part, line, [ours ?? null, theirs ?? null]);
      if (ours === undefined) return null;
    }
  } finally {
    for (const reader of readers) await reader.return(undefined);
  }
}

/** For outputs in any order: the first line of each that the other lacks. Null if they have the same lines. */
export async function firstUnmatched(a: Transcript, b: Transcript): Promise<Parting | null> {
  const [ours, theirs] = [await firstLacking(a, b), await firstLacking(b, a)];
  const first = ours ?? theirs;
  return first && parting("output", first.line, [ours?.text ?? null, theirs?.text ?? null]);
}

async function firstLacking(own: Transcript, other: Transcript): Promise<{ line: number; text: string } | null> {
  const counts = new Map<bigint, number>();
  for await (const text of other.lines("output")) {
    const digest = digestOfLine(text);
    counts.set(digest, (counts.get(digest) ?? 0) + 1);
  }
  let line = 1;
  for await (const text of own.lines("output")) {
    const digest = digestOfLine(text);
    const count = counts.get(digest);
    if (!count) return { line, text };
    counts.set(digest, count - 1);
    line++;
  }
  return null;
}

function parting(part: Difference["part"], line: number, [ours, theirs]: Difference["lines"]): Parting {
  const { stream, table } = JSON.parse(ours ?? theirs ?? "{}") as { stream?: string; table?: string };
  let common = 0;
  while (ours !== null && common < ours.length && ours[common] === theirs?.[common]) common++;
  return { part, name: stream ?? table ?? "", line, lines: [excerpt(ours, common), excerpt(theirs, common)] };
}

/** A long line is cut to the stretch in which it differs. */
function excerpt(line: string | null, differsAt: number): string | null {
  if (line === null || line.length <= MAX_LINE_LENGTH) return line;
  const from = Math.max(0, differsAt - MAX_LINE_LENGTH / 2);
  const to = from + MAX_LINE_LENGTH;
  return `${from > 0 ? "…" : ""}${line.slice(from, to)}${to < line.length ? "…" : ""}`;
}
