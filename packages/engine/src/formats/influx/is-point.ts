import { HASH, skipSpace } from "../bytes/ascii.ts";
import { ABSENT } from "../cells.ts";
import type { Target } from "../request.ts";
import { likelyUnit } from "../values/bare-times.ts";
import { PointSplitter } from "./point-splitter.ts";
import { INVALID } from "./point-text.ts";

/** Whether a line is a point. A title such as "Results n=100" is one too, so it needs a real time or a wanted key. */
export function isPoint(line: Buffer, { fields }: Target): boolean {
  const start = skipSpace(line, 0, line.length);
  const splitter = new PointSplitter(fields.map(({ name }) => name));
  if (line[start] === HASH || splitter.split(line, start, line.length) === INVALID) return false;
  return (
    likelyUnit(splitter.timeEnd - splitter.timeStart) !== null || splitter.cells.kinds.some((kind) => kind !== ABSENT)
  );
}
