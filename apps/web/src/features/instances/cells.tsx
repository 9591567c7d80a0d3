import { Badge, Table } from "@mantine/core";
import type { ReactElement } from "react";

const STATES = {
  running: ["Running", "teal"],
  opening: ["Opening", "blue"],
  replaying: ["Replaying", "blue"],
  stopping: ["Stopping", "gray"],
  stopped: ["Stopped", "gray"],
  silent: ["Silent", "orange"],
  stale: ["Stale", "orange"],
  unowned: ["Unowned", "red"],
  failed: ["Failed", "red"],
} as const;

export function StateBadge({ state }: { state: keyof typeof STATES }): ReactElement {
  const [label, color] = STATES[state];
  return (
    <Badge color={color} variant="light" miw="fit-content" display="flex" w="fit-content">
      {label}
    </Badge>
  );
}

interface HeadingsProps {
  /** Each with its width, or null to take what is left. */
  texts: Record<string, number | null>;
  figures: Record<string, number>;
}

/** With fixed widths, so that figures that change every second don't move the columns. */
export function Headings({ texts, figures }: HeadingsProps): ReactElement {
  return (
    <Table.Thead>
      <Table.Tr>
        {Object.entries({ ...texts, ...figures }).map(([heading, width]) => (
          <Table.Th key={heading} w={width ?? undefined} className={heading in figures ? "numeric" : undefined}>
            {heading}
          </Table.Th>
        ))}
      </Table.Tr>
    </Table.Thead>
  );
}

export function FigureCells({ figures }: { figures: string[] }): ReactElement[] {
  return figures.map((figure, at) => (
    <Table.Td key={at} className="numeric">
      {figure}
    </Table.Td>
  ));
}

/** For users' names and reasons, which may be of any length. */
export const WRAPS = { overflowWrap: "anywhere" } as const;
