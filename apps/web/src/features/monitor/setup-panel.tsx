import { Box } from "@mantine/core";
import type { RunDetail, RunSetup } from "millrace/router";
import type { ReactElement } from "react";
import { countOf, formatDuration, formatRate } from "../../common/format.ts";
import { Panel } from "../../common/panel.tsx";
import { FactList } from "../../common/stats.tsx";
import { KIND_LABELS } from "../connections/connection-kinds.ts";
import { traitsOf } from "../runs/job-traits.ts";

function describeInput(run: RunDetail, stream: string, input: RunSetup["inputs"][string]): string {
  if (input.kind === "upload") return run.uploads.find(({ id }) => id === input.uploadId)?.name ?? "a deleted file";
  if (input.kind === "archive") {
    const bound = (word: string, ts?: number): string =>
      ts === undefined ? "" : ` ${word} ${new Date(ts).toISOString()}`;
    return `archive ${input.name}${bound("from", input.fromTs)}${bound("until", input.toTs)}`;
  }
  if (input.kind === "http") return "HTTP posts";
  if (input.kind !== "generator") return "path" in input ? input.path : `${KIND_LABELS[input.kind]}, ${input.topic}`;
  const now = run.health?.sources.find((source) => source.stream === stream)?.generator;
  const { name = "first", events, rate, seed, settings = {} } = { ...input, ...now };
  const generators = run.description?.streams.find((each) => each.name === stream)?.generators;
  const parts = [
    generators?.length === 1 ? "generator" : `${name} generator`,
    events !== undefined && countOf(events, "event"),
    rate != null && formatRate(rate),
    seed !== undefined && `seed ${seed}`,
    ...Object.entries(settings).map(([setting, text]) => `${setting} ${text}`),
  ];
  return parts.filter(Boolean).join(", ");
}

function describeDatabase({ setup: { database }, connection }: RunDetail): string {
  if (database?.kind === "connection") return connection ? `${connection.name} (PostgreSQL)` : "a deleted connection";
  return `embedded SQLite${database?.roundTripMs ? `, simulated round trip of ${formatDuration(database.roundTripMs)}` : ""}`;
}

/** What the run was given, with its generators as they are now. A parameter that isn't listed had its default. */
export function SetupPanel({ run }: { run: RunDetail }): ReactElement {
  const { params } = run.setup;
  const generated = (run.health?.sources ?? []).filter(({ generator }) => generator);
  const inputs: RunSetup["inputs"] = {
    ...Object.fromEntries(generated.map(({ stream }) => [stream, { kind: "generator" }])),
    ...run.setup.inputs,
  };
  const facts = [
    ...(Object.keys(inputs).length === 0 ? [{ label: "Input", value: "each stream's first generator" }] : []),
    ...Object.entries(inputs).map(([name, input]) => ({
      label: `Input ${name}`,
      value: describeInput(run, name, input),
    })),
    ...(run.health?.sinks ?? []).map(({ name, label }) => ({ label: `Sink ${name}`, value: label })),
    ...(run.setup.archives ?? []).map(({ name, stream }) => ({ label: `Archive of ${stream}`, value: name })),
    ...Object.entries(params).map(([name, text]) => ({ label: `Parameter ${name}`, value: text })),
    ...(traitsOf(run.description).invokes ? [{ label: "Database", value: describeDatabase(run) }] : []),
  ];
  return (
    <Panel title="Set-up">
      <Box px="sm" pb="sm" mah={140} tabIndex={0} style={{ overflowY: "auto" }}>
        <FactList facts={facts} />
      </Box>
    </Panel>
  );
}
