import { Group, NativeSelect, SegmentedControl } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { useSearchParams } from "react-router";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { Panel } from "../../common/panel.tsx";
import { useRun } from "../runs/run-layout.tsx";
import { CurrentRows, EmittedRows } from "./output-rows.tsx";

const MAX_SEGMENTS = 5;

const HOW_TO_OUTPUT = {
  typescript: 'End a stream with .output("name") to see its rows here.',
  cql: "Write CREATE QUERY name AS Select … to see its rows here.",
};

interface OutputChoiceProps {
  names: string[];
  value: string;
  onChange: (name: string) => void;
}

function OutputChoice({ names, value, onChange }: OutputChoiceProps): ReactNode {
  if (names.length > MAX_SEGMENTS) {
    return (
      <NativeSelect aria-label="Output" data={names} value={value} onChange={({ target }) => onChange(target.value)} />
    );
  }
  return names.length > 1 && <SegmentedControl aria-label="Output" data={names} value={value} onChange={onChange} />;
}

export function OutputPage(): ReactElement {
  const run = useRun();
  const [query, setQuery] = useSearchParams();
  // Of two with one name, the later is that of a query that was added again.
  const outputs = new Map(run.description?.outputs.map((output) => [output.name, output]));
  const names = [...outputs.keys()];
  const output = outputs.get(query.get("name") ?? "") ?? outputs.get(names[0]);
  if (!output) {
    return (
      <Panel title="Output" className="page-high">
        {run.description ? (
          <EmptyState title="This job has no output">{HOW_TO_OUTPUT[run.language]}</EmptyState>
        ) : (
          <EmptyState title="No output">
            {isActive(run) ? "The job is being built." : "The job was not built. Correct it and run it again."}
          </EmptyState>
        )}
      </Panel>
    );
  }

  const { name, isRelation } = output;
  const view = isRelation && query.get("view") === "current" ? "current" : "changes";
  const Rows = view === "current" ? CurrentRows : EmittedRows;
  const views = [
    { value: "changes", label: "Changes" },
    { value: "current", label: isActive(run) ? "Current rows" : "Final rows" },
  ];
  return (
    <Panel
      title="Output"
      note={isRelation ? `${name}, a relation` : name}
      className="page-high"
      aside={
        <Group gap="sm">
          {isRelation && (
            <SegmentedControl
              aria-label="View"
              data={views}
              value={view}
              onChange={(chosen) => setQuery({ name, view: chosen })}
            />
          )}
          <OutputChoice names={names} value={name} onChange={(chosen) => setQuery({ name: chosen })} />
        </Group>
      }
    >
      <Rows key={name} run={run} output={output} />
    </Panel>
  );
}
