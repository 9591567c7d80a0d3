import { Box } from "@mantine/core";
import type { RunDetail, RunSetup } from "millrace/router";
import type { ReactElement } from "react";
import { countOf, formatRate } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { FactList } from "../../common/stats.tsx";

function describeInput(run: RunDetail, input: RunSetup["inputs"][string]): string {
  if (input.kind === "upload") return run.uploads.find(({ id }) => id === input.uploadId)?.name ?? "a deleted file";
  const { name = "first", events, rate, seed, settings = {} } = input;
  const parts = [
    `${name} generator`,
    events !== undefined && countOf(events, "event"),
    rate !== undefined && formatRate(rate),
    seed !== undefined && `seed ${seed}`,
    ...Object.entries(settings).map(([setting, text]) => `${setting} ${text}`),
  ];
  return parts.filter(Boolean).join(", ");
}

/** What the run was given. A parameter that isn't listed had its default. */
export function SetupPanel({ run }: { run: RunDetail }): ReactElement {
  const { inputs, params } = run.setup;
  const facts = [
    ...Object.entries(inputs).map(([name, input]) => ({ label: `Input ${name}`, value: describeInput(run, input) })),
    ...Object.entries(params).map(([name, text]) => ({ label: `Parameter ${name}`, value: text })),
  ];
  return (
    <Panel title="Set-up">
      <Box px="sm" pb="sm" mah={140} style={{ overflowY: "auto" }}>
        <FactList facts={facts.length > 0 ? facts : [{ label: "Input", value: "each stream's first generator" }]} />
      </Box>
    </Panel>
  );
}
