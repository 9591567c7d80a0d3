import { Anchor, Table, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { CaseDifference, CaseVerdict } from "@millrace/shared";
import type { ReactElement } from "react";
import { countOf, spaceOut } from "../../common/format.ts";
import { MarkedDifferences } from "../../common/marked-differences.tsx";

const WRAPPED = { overflowWrap: "anywhere", verticalAlign: "top" } as const;
/** So that one failing case doesn't push the others out of sight. */
const SHOWN_AT_FIRST = 3;

function DifferenceRow({ difference }: { difference: CaseDifference }): ReactElement {
  const { subject, event, expected, actual } = difference;
  return (
    <Table.Tr>
      <Table.Td style={WRAPPED}>
        {subject}
        {event !== null && (
          <Text fz="inherit" c="dimmed" lineClamp={2} title={event}>
            {spaceOut(event)}
          </Text>
        )}
      </Table.Td>
      <Table.Td style={WRAPPED}>
        <MarkedDifferences line={expected} other={actual} />
      </Table.Td>
      <Table.Td style={WRAPPED}>
        <MarkedDifferences line={actual} other={expected} />
      </Table.Td>
    </Table.Tr>
  );
}

export function Differences({ verdict }: { verdict: CaseVerdict }): ReactElement {
  const { differences, differenceCount, unknownRows } = verdict;
  const [isExpanded, { toggle }] = useDisclosure();
  const shown = isExpanded ? differences : differences.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <Text size="xs" c="dimmed" style={WRAPPED}>
        {countOf(differenceCount, "difference")}
        {shown.length < differenceCount && `, of which these are the first ${shown.length}`}.
        {unknownRows.length > 0 && ` Not in the case, so taken as missing: ${unknownRows.join(", ")}.`}{" "}
        {differences.length > SHOWN_AT_FIRST && (
          <Anchor component="button" inherit onClick={toggle}>
            {isExpanded ? "Show fewer" : "Show more"}
          </Anchor>
        )}
      </Text>
      <Table aria-label="Differences" layout="fixed" fz="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Where</Table.Th>
            <Table.Th>Expected</Table.Th>
            <Table.Th>Now</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((difference, at) => (
            <DifferenceRow key={at} difference={difference} />
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}
