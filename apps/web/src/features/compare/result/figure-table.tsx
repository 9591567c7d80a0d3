import { Badge, Box, Group, Table } from "@mantine/core";
import type { Measurement, Verdict } from "@millrace/shared";
import type { ReactElement } from "react";
import { formatBytes, formatCount, formatDuration, formatNumber, NO_VALUE } from "../../../common/format.ts";
import { Panel } from "../../../common/panel.tsx";
import type { Entry } from "../charts/entries.ts";
import { VariantName } from "../drawing/variant-style.tsx";

const DIGEST_LENGTH = 8;

/** A column that no variant has a value for is left out. */
const COLUMNS: Record<string, (of: Measurement) => string | null> = {
  "Events a second": ({ throughput }) => formatNumber(throughput.median),
  "Least to most": ({ throughput }) => `${formatNumber(throughput.min)} to ${formatNumber(throughput.max)}`,
  p50: ({ latencyMs }) => latencyMs && formatDuration(latencyMs.p50),
  p99: ({ latencyMs }) => latencyMs && formatDuration(latencyMs.p99),
  "Queue peak": ({ peakQueuedBytes }) => peakQueuedBytes && formatBytes(peakQueuedBytes.median),
  "Most in flight": ({ invocation }) => invocation && formatCount(invocation.peakInFlight),
  "Most held back": ({ invocation }) => invocation && formatCount(invocation.peakQueueDepth),
  Events: ({ totals }) => formatCount(totals.events),
  Aborted: ({ totals }) => (totals.aborted > 0 ? formatCount(totals.aborted) : null),
  Rejected: ({ totals }) => (totals.rejected > 0 ? formatCount(totals.rejected) : null),
  Errors: ({ totals }) => (totals.errors > 0 ? formatCount(totals.errors) : null),
  "Output rows": ({ totals }) => formatCount(totals.outputRows),
};

export function FigureTable({ entries, verdict }: { entries: Entry[]; verdict: Verdict }): ReactElement {
  const columns = Object.entries(COLUMNS).filter(([, cell]) => entries.some(({ measurement }) => cell(measurement)));
  return (
    <Panel title="Figures">
      <Box className="scroll-area" tabIndex={0}>
        <Table aria-label="Figures">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Variant</Table.Th>
              {[...columns.map(([heading]) => heading), "State digest", "Output digest"].map((heading) => (
                <Table.Th key={heading} className="numeric">
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {entries.map(({ variant, measurement }) => (
              <Table.Tr key={variant.index}>
                <Table.Td style={{ whiteSpace: "nowrap" }}>
                  <Group gap="xs" wrap="nowrap">
                    <VariantName variant={variant} />
                    {verdict.winner === variant.index && <Badge miw="fit-content">Winner</Badge>}
                  </Group>
                </Table.Td>
                {columns.map(([heading, cell]) => (
                  <Table.Td key={heading} className="numeric">
                    {cell(measurement) ?? NO_VALUE}
                  </Table.Td>
                ))}
                {[measurement.digests.state, measurement.digests.output].map((digest, nth) => (
                  <Table.Td key={nth} className="numeric" ff="monospace" title={digest}>
                    {digest.slice(0, DIGEST_LENGTH)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Box>
    </Panel>
  );
}
