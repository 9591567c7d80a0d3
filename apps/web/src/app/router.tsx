import { createBrowserRouter, Navigate, type RouteObject } from "react-router";
import { BASE_PATH } from "../api/server-path.ts";
import { Loading } from "../common/loading.tsx";
import { compareRoutes, jobCompareRoute } from "../features/compare/compare-routes.ts";
import { dataRoute } from "../features/data/data-routes.ts";
import { JobsPage } from "../features/jobs/jobs-page.tsx";
import { CrashPage, NotFoundPage } from "./error-pages.tsx";
import { withLoadErrors } from "./load-errors.ts";
import { Shell } from "./shell.tsx";

// Every page but the job list loads when it is first opened.
const runRoutes: RouteObject[] = [
  { index: true, lazy: { Component: async () => (await import("../features/monitor/monitor-page.tsx")).MonitorPage } },
  {
    path: "batches/:batch",
    lazy: { Component: async () => (await import("../features/batch/batch-page.tsx")).BatchPage },
  },
  dataRoute,
  { path: "health", lazy: { Component: async () => (await import("../features/health/health-page.tsx")).HealthPage } },
];

const jobRoutes: RouteObject[] = [
  { index: true, element: <Navigate to="edit" replace /> },
  { path: "edit", lazy: { Component: async () => (await import("../features/editor/editor-page.tsx")).EditorPage } },
  {
    path: "versions",
    lazy: { Component: async () => (await import("../features/versions/versions-page.tsx")).VersionsPage },
  },
  jobCompareRoute,
  { path: "http", lazy: { Component: async () => (await import("../features/http/http-page.tsx")).HttpPage } },
  {
    path: "instances",
    lazy: { Component: async () => (await import("../features/instances/instances-page.tsx")).InstancesPage },
  },
  { path: "runs", lazy: { Component: async () => (await import("../features/runs/runs-page.tsx")).RunsPage } },
  {
    path: "runs/flink/:flinkNumber",
    lazy: { Component: async () => (await import("../features/flink/flink-run-page.tsx")).FlinkRunPage },
  },
  {
    path: "runs/:runNumber",
    lazy: { Component: async () => (await import("../features/runs/run-layout.tsx")).RunLayout },
    children: runRoutes,
  },
];

const pages: RouteObject[] = [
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
  {
    path: "jobs/:jobId",
    lazy: { Component: async () => (await import("../features/jobs/job-layout.tsx")).JobLayout },
    children: jobRoutes,
  },
  ...compareRoutes,
  { path: "*", Component: NotFoundPage },
];

const routes: RouteObject[] = [
  {
    Component: Shell,
    ErrorBoundary: CrashPage,
    HydrateFallback: Loading,
    // A page that fails leaves the shell standing, and that knows when the server is back.
    children: [{ ErrorBoundary: CrashPage, children: withLoadErrors(pages) }],
  },
];

// The router knows its base only with the last slash.
if (`${location.pathname}/` === BASE_PATH) history.replaceState(null, "", BASE_PATH + location.search);

export const router = createBrowserRouter(routes, { basename: BASE_PATH });
