import { Button, Menu } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import type { RunDetail } from "millrace/router";
import type { ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { downloadPath } from "../../common/paths.ts";
import { countProblems } from "./run-cells.tsx";

interface Item {
  label: string;
  kind: keyof RunDetail["downloads"];
  name?: string;
  isEmpty?: boolean;
}

export function DownloadMenu({ run }: { run: RunDetail }): ReactElement {
  const { outputs = [], tables = [] } = run.description ?? {};
  const { rejected, late, errors } = run.totals;
  const problems: Item[] = [
    { label: "Rejected records", kind: "problems", name: "rejected", isEmpty: rejected === 0 },
    { label: "Far-future events", kind: "problems", name: "far-future", isEmpty: rejected === 0 },
    { label: "Late events", kind: "problems", name: "late", isEmpty: late === 0 },
    { label: "Errors", kind: "problems", name: "error", isEmpty: errors === 0 },
  ];
  const whole: Item[] = [
    { label: "Output rows", kind: "output" },
    { label: isActive(run) ? "Tables as they are now" : "Final tables", kind: "state" },
    { label: "Problems", kind: "problems", isEmpty: countProblems(run) === 0 },
  ];
  const sheets: Item[] = [
    ...[...new Set(outputs.map(({ name }) => name))].map((name): Item => ({
      label: `Output ${name}`,
      kind: "output",
      name,
    })),
    ...tables.map(({ name }): Item => ({ label: `Table ${name}`, kind: "state", name })),
    ...problems,
  ];
  const itemsOf = (items: Item[], format?: "csv"): ReactElement[] =>
    items.map(({ label, kind, name, isEmpty }) => (
      <Menu.Item
        key={label}
        component="a"
        href={downloadPath(run.id, kind, format, name)}
        download
        disabled={isEmpty || !run.downloads[kind]}
      >
        {label}
      </Menu.Item>
    ));
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={14} />}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="75vh" style={{ overflowY: "auto" }}>
        <Menu.Label>As JSON Lines</Menu.Label>
        {itemsOf(whole)}
        <Menu.Label>As CSV</Menu.Label>
        {itemsOf(sheets, "csv")}
        <Menu.Divider />
        {itemsOf([{ label: "What the job printed", kind: "log" }])}
      </Menu.Dropdown>
    </Menu>
  );
}
