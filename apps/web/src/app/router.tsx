import { createBrowserRouter, Navigate, type RouteObject } from "react-router";
import { Loading } from "../common/empty-state.tsx";
import { JobLayout } from "../features/jobs/job-layout.tsx";
import { JobsPage } from "../features/jobs/jobs-page.tsx";
import { RunLayout } from "../features/runs/run-layout.tsx";
import { RunsPage } from "../features/runs/runs-page.tsx";
import { CrashPage, NotFoundPage, Shell } from "./shell.tsx";

// Pages that bring Monaco, Cytoscape or Recharts load when they are first opened.
const runRoutes: RouteObject[] = [
  { index: true, lazy: { Component: async () => (await import("../features/monitor/monitor-page.tsx")).MonitorPage } },
  {
    path: "batches/:batch",
    lazy: { Component: async () => (await import("../features/batch/batch-page.tsx")).BatchPage },
  },
  { path: "output", lazy: { Component: async () => (await import("../features/data/output-page.tsx")).OutputPage } },
  { path: "sql", lazy: { Component: async () => (await import("../features/sql/sql-page.tsx")).RunSqlPage } },
  { path: "health", lazy: { Component: async () => (await import("../features/health/health-page.tsx")).HealthPage } },
  {
    path: "problems",
    lazy: { Component: async () => (await import("../features/data/problems-page.tsx")).ProblemsPage },
  },
];

const jobRoutes: RouteObject[] = [
  { index: true, element: <Navigate to="edit" replace /> },
  { path: "edit", lazy: { Component: async () => (await import("../features/editor/editor-page.tsx")).EditorPage } },
  { path: "http", lazy: { Component: async () => (await import("../features/http/http-page.tsx")).HttpPage } },
  { path: "runs", Component: RunsPage },
  { path: "runs/:runNumber", Component: RunLayout, children: runRoutes },
];

export const router = createBrowserRouter([
  {
    Component: Shell,
    ErrorBoundary: CrashPage,
    HydrateFallback: Loading,
    children: [
      { index: true, Component: JobsPage },
      {
        path: "archives",
        lazy: { Component: async () => (await import("../features/archives/archives-page.tsx")).ArchivesPage },
      },
      {
        path: "connections",
        lazy: { Component: async () => (await import("../features/connections/connections-page.tsx")).ConnectionsPage },
      },
      {
        path: "sql",
        lazy: { Component: async () => (await import("../features/sql/archive-sql-page.tsx")).ArchiveSqlPage },
      },
      { path: "jobs/:jobId", Component: JobLayout, children: jobRoutes },
      { path: "*", Component: NotFoundPage },
    ],
  },
]);
