import { Group } from "@mantine/core";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router";
import { EmptyState } from "../../common/empty-state.tsx";
import { Panel } from "../../common/panel.tsx";
import { downloadPath } from "../../common/paths.ts";
import { useRun } from "../runs/run-layout.tsx";
import { CsvButton, NameChoice, SearchField } from "./controls.tsx";
import { NotBuilt } from "./not-built.tsx";
import { TableRows } from "./table-rows.tsx";

const HOW_TO_DECLARE = {
  typescript: "Declare one with j.table(…) to keep state between events.",
  cql: "Write CREATE TABLE to declare one. The rows of a relation are under Output.",
};

export function TablesPage(): ReactElement {
  const run = useRun();
  const [query, setQuery] = useSearchParams();
  const tables = run.description?.tables ?? [];
  const table = tables.find(({ name }) => name === query.get("name")) ?? tables.at(0);
  if (!table) {
    return (
      <Panel title="Tables" className="data-view">
        {run.description ? (
          <EmptyState title="This job has no tables">{HOW_TO_DECLARE[run.language]}</EmptyState>
        ) : (
          <NotBuilt run={run} />
        )}
      </Panel>
    );
  }
  const { name, key } = table;
  const search = query.get("search") ?? "";
  return (
    <Panel
      title="Tables"
      note={key.length > 0 ? `${name}, by ${key.map((field) => field.name).join(", ")}` : name}
      className="data-view"
      aside={
        <Group gap="sm">
          <NameChoice
            label="Table"
            names={tables.map((each) => each.name)}
            value={name}
            onChange={(chosen) => setQuery({ name: chosen })}
          />
          {key.length > 0 && (
            <SearchField
              key={name}
              label="Search by key"
              value={search}
              onChange={(text) => setQuery({ name, search: text }, { replace: true })}
            />
          )}
          <CsvButton href={run.downloads.state && downloadPath(run.id, "state", "csv", name)} />
        </Group>
      }
    >
      <TableRows key={name} run={run} table={table} search={search} />
    </Panel>
  );
}
