import { Box, Flex, Text, UnstyledButton } from "@mantine/core";
import type { PreviewPart, PreviewResult } from "@millrace/shared/preview";
import { Fragment, type ReactElement } from "react";
import { DiagnosticList } from "../../../common/diagnostic-list.tsx";
import { formatCount } from "../../../common/format.ts";
import { useJob } from "../../jobs/job-context.ts";
import { ConsoleLines } from "./console-lines.tsx";
import { asCodeProblem } from "./notes.ts";
import { PartRows } from "./part-rows.tsx";

const GROUPS = ["Messages", "Outputs", "Tables", "Operators", "Inputs"] as const;

interface Choice {
  id: string;
  group: (typeof GROUPS)[number];
  label: string;
  count: number;
}

function groupOf({ kind }: PreviewPart): Choice["group"] {
  if (kind === "table" || kind === "relation") return "Tables";
  return kind === "output" ? "Outputs" : kind === "source" || kind === "ticks" ? "Inputs" : "Operators";
}

/** Operators without names, such as two filters, are told apart by their lines. */
function labelOf(part: PreviewPart, parts: readonly PreviewPart[]): string {
  const isRepeated = parts.some(
    (other) => other !== part && other.label === part.label && groupOf(other) === groupOf(part),
  );
  return isRepeated && part.location ? `${part.label}, line ${part.location.line}` : part.label;
}

interface PreviewViewProps {
  result: PreviewResult;
  chosenId: string;
  onChoose: (id: string) => void;
}

/** A list of all that a preview gave, and the chosen part beside it. */
export function PreviewView({ result: { outcome, console }, chosenId, onChoose }: PreviewViewProps): ReactElement {
  const { job } = useJob();
  const { parts = [], problems = [], inputs = [], totals } = outcome ?? {};
  const problemCount = totals ? totals.errors + totals.rejected + totals.late : 0;
  const choices: Choice[] = [
    ...parts.map((part) => ({ id: part.id, group: groupOf(part), label: labelOf(part, parts), count: part.total })),
    { id: "console", group: "Messages", label: "Console", count: console.lines.length },
    { id: "problems", group: "Messages", label: "Problems", count: problemCount },
  ];
  const offered = choices.filter(({ id, count }) =>
    id === "console" ? job.language !== "cql" : id !== "problems" || count > 0,
  );
  const chosen =
    offered.find(({ id }) => id === chosenId) ?? offered.find(({ group }) => group === "Outputs") ?? offered.at(0);
  const part = parts.find(({ id }) => id === chosen?.id);

  return (
    <Flex flex={1} mih={0} style={{ borderTop: "1px solid var(--line-color)" }}>
      <Box component="nav" aria-label="Parts of the preview" className="preview-parts scroll-area" py={4}>
        {GROUPS.map((group) => {
          const members = offered.filter((choice) => choice.group === group);
          return (
            <Fragment key={group}>
              {members.length > 0 && group !== "Messages" && (
                <Text size="xs" c="dimmed" fw={600} px="sm" pt={6}>
                  {group}
                </Text>
              )}
              {members.map(({ id, label, count }) => (
                <UnstyledButton
                  key={id}
                  className="preview-part"
                  title={label}
                  aria-current={id === chosen?.id}
                  onClick={() => onChoose(id)}
                >
                  <Text span inherit truncate c={id === "problems" ? "red" : undefined}>
                    {label}
                  </Text>{" "}
                  <span>{formatCount(count)}</span>
                </UnstyledButton>
              ))}
            </Fragment>
          );
        })}
      </Box>
      <Flex direction="column" flex={1} miw={0}>
        {part && (
          <PartRows
            key={part.id}
            part={part}
            input={/source|table/.test(part.kind) ? inputs.find(({ name }) => name === part.label) : undefined}
          />
        )}
        {chosen?.id === "console" && <ConsoleLines jobId={job.id} {...console} />}
        {chosen?.id === "problems" && (
          <Box className="scroll-area" role="group" aria-label="Problems of the preview" tabIndex={0} p="sm">
            <DiagnosticList jobId={job.id} diagnostics={problems.map(asCodeProblem)} />
            {problems.length < problemCount && (
              <Text size="xs" c="dimmed" mt={4}>
                These are the first {problems.length}.
              </Text>
            )}
          </Box>
        )}
      </Flex>
    </Flex>
  );
}
