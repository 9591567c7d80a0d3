import { Stack, Title } from "@mantine/core";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router";
import { TopBar } from "../../common/top-bar.tsx";
import { SqlWorkbench } from "./sql-workbench.tsx";

/** `?table=NAME` starts with a query of that archive. */
export function ArchiveSqlPage(): ReactElement {
  const table = useSearchParams()[0].get("table") ?? undefined;
  return (
    <>
      <title>SQL · Millrace</title>
      <TopBar />
      <Stack component="main" gap="sm" p="sm">
        <Title order={1} fz="lg">
          SQL over archives
        </Title>
        <SqlWorkbench key={table} draftKey={`archive-${table ?? ""}`} table={table} />
      </Stack>
    </>
  );
}
