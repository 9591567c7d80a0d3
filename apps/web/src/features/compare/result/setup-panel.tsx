import { Box } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { Comparison, ComparisonSpec } from "millrace/router";
import type { ReactNode } from "react";
import { trpc } from "../../../api/trpc.ts";
import { countOf, formatDuration, formatRate } from "../../../common/format.ts";
import { Panel } from "../../../common/panel.tsx";
import { FactList, type Figure } from "../../../common/stats.tsx";
import { settingLabel } from "../setting-labels.ts";

function describeInput(input: ComparisonSpec["inputs"][string], fileName: (id: string) => string): string {
  if (input.kind === "upload") return fileName(input.uploadId);
  if (input.kind === "archive") {
    const [from, to] = [input.fromTs, input.toTs].map((ts) => ts !== undefined && new Date(ts).toISOString());
    return `archive ${input.name}, from ${from || "its start"} until ${to || "its end"}`;
  }
  if (input.kind !== "generator") return input.kind;
  const parts = [
    `${input.name ?? "first"} generator`,
    input.events !== undefined && countOf(input.events, "event"),
    input.rate !== undefined && formatRate(input.rate),
    input.seed !== undefined && `seed ${input.seed}`,
    ...Object.entries(input.settings ?? {}).map((setting) => setting.join(" ")),
  ];
  return parts.filter(Boolean).join(", ");
}

/** What all variants were given. A preset says so in its own words. */
export function SetupPanel({ comparison }: { comparison: Comparison }): ReactNode {
  const { spec, preset, jobVersion, result } = comparison;
  const { data: uploads } = useQuery(trpc.uploads.list.queryOptions());
  const { data: connections } = useQuery(trpc.connections.list.queryOptions());
  const { data: presets } = useQuery(trpc.comparisons.presets.queryOptions());
  const fileName = (id: string): string => uploads?.find((upload) => upload.id === id)?.name ?? "a deleted file";

  const facts: Figure[] = [];
  const add = (label: string, value: ReactNode): unknown => value && facts.push({ label, value });
  add("Preset", presets?.find(({ name }) => name === preset)?.summary);
  if (spec) {
    const { inputs, params, settings, database, variants, sweeps } = spec;
    const isSwept = (kind: string, name: string): boolean => sweeps.some((it) => it.kind === kind && it.name === name);
    add("Code", variants.every(({ version }) => version === undefined) && `version ${jobVersion}`);
    for (const [name, input] of Object.entries(inputs)) add(`Input ${name}`, describeInput(input, fileName));
    for (const [name, text] of Object.entries(params)) add(`Parameter ${name}`, !isSwept("param", name) && text);
    for (const [name, value] of Object.entries(settings))
      add(
        settingLabel(name),
        !(name in variants[0].settings) && !isSwept("setting", name) && value?.toLocaleString("en-US"),
      );
    if (database?.kind === "embedded") {
      const { roundTripMs = 0, roundTripJitterMs = 0 } = database;
      const most = roundTripJitterMs > 0 ? ` to ${formatDuration(roundTripMs + roundTripJitterMs)}` : "";
      const delay = roundTripMs > 0 || most ? `, simulated round trip of ${formatDuration(roundTripMs)}${most}` : "";
      add("Database", `embedded SQLite${delay}`);
    } else if (database) {
      const name = connections?.find(({ id }) => id === database.connectionId)?.name ?? "a deleted connection";
      add("Database", `${name}${spec.allowWrites ? ", with writes allowed" : ""}`);
    }
  }
  add("Measured", result && `${countOf(result.rounds, "round")} after a warm-up, on ${countOf(result.cores, "core")}`);
  return (
    <Panel title="Set-up">
      <Box px="sm" pb="sm" style={{ columns: "420px", columnGap: 48 }}>
        <FactList facts={facts} />
      </Box>
    </Panel>
  );
}
