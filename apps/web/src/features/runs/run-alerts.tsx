import { Alert, Anchor, Button, Code, Group, Stack, Text } from "@mantine/core";
import type { StuckEvent } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import { useState, type ReactElement } from "react";
import { Link } from "react-router";
import { client } from "../../api/trpc.ts";
import { ActionDialog } from "../../common/action-dialog.tsx";
import { DiagnosticList } from "../../common/diagnostic-list.tsx";
import { spaceOut, truncate } from "../../common/format.ts";
import { editPath } from "../../common/paths.ts";
import { troublesOf } from "../health/troubles.ts";

const MAX_EVENT_LENGTH = 2000;
const WRAPPED = { whiteSpace: "pre-wrap", overflowWrap: "anywhere" } as const;
const TITLES: Partial<Record<RunDetail["status"], string>> = {
  failed: "The run failed",
  restarting: "The job crashed, and is being restarted from its last snapshot",
};

function StuckEventNotice({ run, stuck }: { run: RunDetail; stuck: StuckEvent }): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const { id, operator, ts, location, event } = stuck;
  return (
    <Stack gap="xs">
      <Text inherit>
        This event, with timestamp {ts}, keeps hanging or crashing{" "}
        {location ? (
          <Anchor component={Link} to={editPath(run.jobId, location)} inherit fw={600}>
            {operator}
          </Anchor>
        ) : (
          <b>{operator}</b>
        )}
        . The job can't get past it.
      </Text>
      <Code block style={WRAPPED}>
        {truncate(spaceOut(event), MAX_EVENT_LENGTH)}
      </Code>
      <Group>
        <Button color="red" onClick={() => setAsking(true)}>
          Set it aside…
        </Button>
      </Group>
      {isAsking && (
        <ActionDialog
          title="Set this event aside?"
          consequence="The run resumes without it, and lists it among its problems. The decision is stored with the run's state, and can't be undone."
          verb="Set aside and resume"
          isDestructive
          action={() => client.runs.setAside.mutate({ id: run.id, event: id })}
          onClose={() => setAsking(false)}
        />
      )}
    </Stack>
  );
}

export function RunAlerts({ run }: { run: RunDetail }): ReactElement {
  const { failure, status } = run;
  const troubles = troublesOf(run);
  return (
    <>
      {failure && (
        <Alert
          color={status === "failed" ? "red" : "orange"}
          p="sm"
          title={TITLES[status] ?? "The run ended early"}
          styles={{ message: WRAPPED }}
        >
          {failure.stuck ? (
            <StuckEventNotice run={run} stuck={failure.stuck} />
          ) : failure.diagnostics.length > 0 ? (
            <DiagnosticList jobId={run.jobId} diagnostics={failure.diagnostics} />
          ) : (
            failure.message
          )}
        </Alert>
      )}
      {troubles.length > 0 && (
        <Alert color="orange" p="xs" styles={{ message: WRAPPED }}>
          {troubles.join("\n")}
        </Alert>
      )}
    </>
  );
}
