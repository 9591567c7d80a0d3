import type { Figure, Section } from "./figures.ts";

const THREE_DIGITS = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function formatSection(suite: string, { title, notes, figures }: Section): string {
  const table = [["", "median", "min to max", "overall", "target"], ...figures.map(cellsOf)];
  const lines = alignColumns(table);
  return [`${suite}: ${title}`, ...[...notes, ...lines].map((line) => `  ${line}`.trimEnd())].join("\n");
}

export function alignColumns(table: readonly (readonly string[])[]): string[] {
  const widths = table[0].map((_, column) => Math.max(...table.map((cells) => cells[column].length)));
  return table.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths[column]))
      .join("   ")
      .trimEnd(),
  );
}

function cellsOf({ name, unit, median, min, max, samples, overall, target }: Figure): string[] {
  const digits = (value: number): string =>
    unit === "events/s" ? THREE_DIGITS.format(value) : value.toFixed(["ns", "kB", "MB"].includes(unit) ? 0 : 2);
  const withUnit = (value: number): string => `${digits(value)}${unit === "×" || unit === "%" ? "" : " "}${unit}`;
  return [
    name,
    withUnit(median),
    samples > 1 ? `${digits(min)} to ${digits(max)}` : "",
    overall === undefined ? "" : withUnit(overall),
    target ? `${target.relation} ${withUnit(target.value)}: ${target.met ? "met" : "MISSED"}` : "",
  ];
}
