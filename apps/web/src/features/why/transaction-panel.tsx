import { Anchor, Badge, Box, Grid, Group, Text } from "@mantine/core";
import type { ExplainedTransaction } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { formatEventTime } from "../../common/event-time.ts";
import { formatCount } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { batchPath } from "../../common/paths.ts";
import { SourceExcerpt } from "../../common/source-excerpt.tsx";
import { RecordLine, RecordList } from "../data/record-view.tsx";

export function TransactionPanel({
  run,
  transaction,
}: {
  run: RunDetail;
  transaction: ExplainedTransaction;
}): ReactElement {
  const { operator, ts, batch, committed, reason, data, event, operations } = transaction;
  const failed = operations.find(({ state }) => state === "failed");
  const location = failed?.location ?? transaction.location;
  const batchLink = batch !== null && (
    <Anchor component={Link} to={batchPath(run, batch)} size="xs">
      Open batch {formatCount(batch)}
    </Anchor>
  );
  return (
    <Panel title="Transaction" note={`${operator}, at ${formatEventTime(run.description, ts)}`} aside={batchLink}>
      <Grid px="sm" pb="sm">
        <Grid.Col span={5}>
          <Group gap="xs" wrap="nowrap" align="baseline" mb="sm">
            <Badge color={committed ? "teal" : "red"} flex="none">
              {committed ? "Committed" : failed ? "Aborted" : "Not committed"}
            </Badge>
            {!committed && (
              <Text fw={600} style={{ overflowWrap: "anywhere" }}>
                {failed && `${failed.label}: `}
                {reason}
              </Text>
            )}
          </Group>
          {data !== undefined && (
            <Box role="group" aria-label="Data of the abort" mb="sm" fz="sm">
              <RecordLine json={data} />
            </Box>
          )}
          <Box role="group" aria-label="Event">
            <RecordList json={event} />
          </Box>
        </Grid.Col>
        <Grid.Col span={7}>{location && <SourceExcerpt run={run} location={location} before={1} after={5} />}</Grid.Col>
      </Grid>
    </Panel>
  );
}
