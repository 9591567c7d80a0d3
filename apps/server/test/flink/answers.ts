import { readFileSync } from "node:fs";

/**
 * The output lines of each query, sorted: a stream's as they are, and of a relation those that are left at the end.
 * Flink dates a pattern's matches differently, and adds DOUBLEs in another order.
 */
export function answersIn(path) {
  const answers = {};
  for (const text of readFileSync(path, "utf8").split("\n").filter(Boolean)) {
    const { stream, ts, diff } = JSON.parse(text);
    const row = text.slice(text.indexOf('"row":') + 6, text.lastIndexOf("}", text.length - 2) + 1);
    const rounded = stream.startsWith("inexact")
      ? row.replace(/-?\d+\.\d+(e-?\d+)?/g, (x) => String(+Number(x).toFixed(6)))
      : row;
    const line = diff !== undefined || stream.startsWith("match") ? rounded : `${ts} ${rounded}`;
    const bag = (answers[stream] ??= new Map());
    bag.set(line, (bag.get(line) ?? 0) + (diff ?? 1));
  }
  const linesOf = (bag) => [...bag].flatMap(([line, count]) => Array(count).fill(line)).sort();
  return Object.fromEntries(Object.entries(answers).map(([name, bag]) => [name, linesOf(bag)]));
}
