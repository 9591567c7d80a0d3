import { Box, Table, Text } from "@mantine/core";
import type { Difference } from "@millrace/shared";
import type { ReactElement } from "react";
import { formatCount } from "../../../common/format.ts";
import { MarkedDifferences } from "../../../common/marked-differences.tsx";
import { VariantName, type StyledVariant } from "../drawing/variant-style.tsx";

interface FirstDifferenceProps {
  difference: Difference;
  variants: StyledVariant[];
}

export function FirstDifference({ difference, variants }: FirstDifferenceProps): ReactElement {
  const { part, name, line, lines } = difference;
  const isOwn = difference.variants[0] === difference.variants[1];
  return (
    <Box px="md" pb="sm">
      <Text size="sm" fw={600} mb={4}>
        First difference: line {formatCount(line)}, in {part === "output" ? "output" : "table"} {name}
        {isOwn && ", between two runs of one variant"}
      </Text>
      <Table aria-label="First difference" withTableBorder>
        <Table.Tbody>
          {lines.map((text, nth) => (
            <Table.Tr key={nth}>
              <Table.Th scope="row" w={1}>
                <VariantName variant={variants[difference.variants[nth]]} />
              </Table.Th>
              {text === null ? (
                <Table.Td c="dimmed">It has no such line.</Table.Td>
              ) : (
                <Table.Td ff="monospace" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
                  <MarkedDifferences line={text} other={lines[1 - nth]} />
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
