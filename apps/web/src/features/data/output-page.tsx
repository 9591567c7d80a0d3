import { Group, SegmentedControl } from "@mantine/core";
import { useState, type ReactElement } from "react";
import { useSearchParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { Panel } from "../../common/panel.tsx";
import { downloadPath } from "../../common/paths.ts";
import { useRun } from "../runs/run-layout.tsx";
import { CsvButton, NameChoice } from "./controls.tsx";
import { LatestRows } from "./latest-rows.tsx";
import { NotBuilt } from "./not-built.tsx";
import { CurrentRows, FirstRows } from "./output-rows.tsx";

const HOW_TO_OUTPUT = {
  typescript: 'End a stream with .output("name") to see its rows here.',
  cql: "Write CREATE QUERY name AS Select … to see its rows here.",
};

export function OutputPage(): ReactElement {
  const run = useRun();
  const [query, setQuery] = useSearchParams();
  // It doesn't change under the reader when the run ends.
  const [usualView] = useState(isActive(run) ? "latest" : "first");
  // Of two with one name, the later is that of a query that was added again.
  const outputs = new Map(run.description?.outputs.map((output) => [output.name, output]));
  const names = [...outputs.keys()];
  const output = outputs.get(query.get("name") ?? "") ?? outputs.get(names[0]);
  if (!output) {
    return (
      <Panel title="Output" className="data-view">
        {run.description ? (
          <EmptyState title="This job has no output">{HOW_TO_OUTPUT[run.language]}</EmptyState>
        ) : (
          <NotBuilt run={run} />
        )}
      </Panel>
    );
  }

  const { name, isRelation } = output;
  const views = [
    { value: "first", label: "First", Rows: FirstRows },
    { value: "latest", label: "Latest", Rows: LatestRows },
    ...(isRelation
      ? [{ value: "current", label: isActive(run) ? "Current rows" : "Final rows", Rows: CurrentRows }]
      : []),
  ];
  const { value: view, Rows } =
    views.find(({ value }) => value === query.get("view")) ?? views[usualView === "first" ? 0 : 1];
  return (
    <Panel
      title="Output"
      note={isRelation ? `${name}, a relation` : name}
      className="data-view"
      aside={
        <Group gap="sm">
          <NameChoice
            label="Output"
            names={names}
            value={name}
            onChange={(chosen) => setQuery({ name: chosen, view })}
          />
          <SegmentedControl
            aria-label="View"
            data={views.map(({ value, label }) => ({ value, label }))}
            value={view}
            onChange={(chosen) => setQuery({ name, view: chosen })}
          />
          <CsvButton href={run.downloads.output && downloadPath(run.id, "output", "csv", name)} />
        </Group>
      }
    >
      <Rows key={`${run.description?.outputs.indexOf(output)}`} run={run} output={output} />
    </Panel>
  );
}
