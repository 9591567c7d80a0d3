import { Alert } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "../../api/trpc.ts";

const POLL_MS = 3000;
const names = new Intl.ListFormat("en-US");

export function BusyWarning(): ReactNode {
  const { data: busy = [] } = useQuery({ ...trpc.comparisons.busyJobs.queryOptions(), refetchInterval: POLL_MS });
  return (
    busy.length > 0 && (
      <Alert color="orange" p="sm" title="Running jobs are using the cores">
        {names.format(busy)} will slow the variants down and add noise. Pause or stop {busy.length > 1 ? "them" : "it"}{" "}
        for a fair comparison.
      </Alert>
    )
  );
}
