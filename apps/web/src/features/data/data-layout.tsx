import { Badge, Group } from "@mantine/core";
import type { ReactElement } from "react";
import { NavLink, Outlet, useLocation } from "react-router";
import { formatCompact } from "../../common/format.ts";
import { traitsOf } from "../runs/job-traits.ts";
import { useRun } from "../runs/run-layout.tsx";
import "./data.css";
import { InputProgress } from "./input-progress.tsx";

export function DataLayout(): ReactElement {
  const run = useRun();
  const { pathname, search } = useLocation();
  const { rejected, late, errors, aborted } = run.totals;
  const transacts = aborted > 0 || traitsOf(run.description).transacts;
  const views: { path: string; label: string; count?: number; color?: string }[] = [
    { path: "output", label: "Output" },
    { path: "tables", label: "Tables" },
    ...(transacts ? [{ path: "aborts", label: "Aborts", count: aborted, color: "gray" }] : []),
    { path: "problems", label: "Problems", count: rejected + late + errors, color: "orange" },
    { path: "sql", label: "SQL" },
    ...(pathname.endsWith("/why") ? [{ path: `why${search}`, label: "Why?" }] : []),
  ];
  return (
    <>
      <Group justify="space-between" gap="xs">
        <Group component="nav" aria-label="Data" gap={4}>
          {views.map(({ path, label, count = 0, color }) => (
            <NavLink key={label} className="view-link" to={path}>
              {label}
              {count > 0 && (
                <Badge color={color} size="sm" ml={6} miw="fit-content">
                  {formatCompact(count)}
                </Badge>
              )}
            </NavLink>
          ))}
        </Group>
        <InputProgress run={run} />
      </Group>
      <Outlet context={run} />
    </>
  );
}
