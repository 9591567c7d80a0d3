import { Box, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import type { Agreement, ComparisonResult } from "@millrace/shared";
import { IconArrowsShuffle, IconEqual, IconEqualNot, IconScale, IconTrophy, type Icon } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { Comparison } from "millrace/router";
import type { ReactElement, ReactNode } from "react";
import { trpc } from "../../../api/trpc.ts";
import { variantsOf } from "../charts/entries.ts";
import { ApplyWinner } from "./apply-winner.tsx";
import { FirstDifference } from "./first-difference.tsx";

interface Heading {
  icon: Icon;
  color: string;
  title: string;
}

const AGREEMENTS: Record<Agreement["kind"], Heading> = {
  identical: { icon: IconEqual, color: "teal", title: "The results are identical" },
  reordered: { icon: IconArrowsShuffle, color: "teal", title: "The same rows, in another order" },
  different: { icon: IconEqualNot, color: "red", title: "The results differ" },
};

function Finding({
  icon: Icon,
  color,
  title,
  text,
  children,
}: Heading & { text: string; children?: ReactNode }): ReactElement {
  return (
    <Group gap="sm" align="start" wrap="nowrap">
      <ThemeIcon variant="light" color={color} size={36}>
        <Icon size={20} aria-hidden />
      </ThemeIcon>
      <Stack gap={2} align="start" miw={0}>
        <Title order={2} fz={16}>
          {title}
        </Title>
        <Text size="sm" c="dimmed">
          {text}
        </Text>
        {children}
      </Stack>
    </Group>
  );
}

/** A variant's label keeps its case, since it may be a file's name. */
function withoutHeading(sentence: string, heading: string, variants: readonly { label: string }[]): string {
  if (!sentence.startsWith(`${heading}: `)) return sentence;
  const rest = sentence.slice(heading.length + 2);
  return variants.some(({ label }) => rest.startsWith(label))
    ? rest
    : rest.replace(/^./, (first) => first.toUpperCase());
}

function PapersClaim({ preset }: Pick<Comparison, "preset">): ReactNode {
  const description = useQuery(trpc.comparisons.presets.queryOptions()).data?.find(({ name }) => name === preset);
  return (
    description && (
      <Text size="sm" px="md" py="xs" style={{ borderTop: "1px solid var(--line-color)" }}>
        <Text span inherit fw={600}>
          The paper's claim:
        </Text>{" "}
        {description.claim}{" "}
        <Text span inherit c="dimmed">
          ({description.paper})
        </Text>
      </Text>
    )
  );
}

export function VerdictPanel({
  comparison,
  result,
}: {
  comparison: Comparison;
  result: ComparisonResult;
}): ReactElement {
  const { agreement, verdict } = result;
  const variants = variantsOf(result);
  const winner = verdict.winner === null ? undefined : variants[verdict.winner];
  const outcome: Heading = winner
    ? { icon: IconTrophy, color: "blue", title: `${winner.label} wins` }
    : { icon: IconScale, color: "gray", title: "No winner" };
  const agreed = AGREEMENTS[agreement.kind];
  return (
    <Box component="section" aria-label="Verdict" className="panel">
      <SimpleGrid cols={{ base: 1, sm: 2 }} p="md">
        <Finding {...agreed} text={withoutHeading(agreement.summary, agreed.title, variants)} />
        <Finding {...outcome} text={withoutHeading(verdict.reason, outcome.title, variants)}>
          {winner && comparison.jobId !== null && (
            <ApplyWinner id={comparison.id} jobId={comparison.jobId} winner={winner} />
          )}
        </Finding>
      </SimpleGrid>
      {agreement.difference && <FirstDifference difference={agreement.difference} variants={variants} />}
      {comparison.preset && <PapersClaim preset={comparison.preset} />}
    </Box>
  );
}
