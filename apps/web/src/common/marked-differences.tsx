import { Mark } from "@mantine/core";
import type { ReactNode } from "react";
import { differingParts } from "./differing-parts.ts";

/** A line with JSON in it, marked where the other line has something else. */
export function MarkedDifferences({ line, other }: { line: string; other: string | null }): ReactNode {
  return differingParts(line, other).map(({ text, differs }, place) =>
    differs ? (
      <Mark key={place} fw={700}>
        {text}
      </Mark>
    ) : (
      text
    ),
  );
}
