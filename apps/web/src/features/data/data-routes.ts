import type { RouteObject } from "react-router";

const views: RouteObject[] = [
  { path: "output", lazy: { Component: async () => (await import("./output-page.tsx")).OutputPage } },
  { path: "tables", lazy: { Component: async () => (await import("./tables-page.tsx")).TablesPage } },
  { path: "aborts", lazy: { Component: async () => (await import("./aborts-page.tsx")).AbortsPage } },
  { path: "problems", lazy: { Component: async () => (await import("./problems-page.tsx")).ProblemsPage } },
  { path: "sql", lazy: { Component: async () => (await import("../sql/sql-page.tsx")).RunSqlPage } },
  { path: "why", lazy: { Component: async () => (await import("../why/why-page.tsx")).WhyPage } },
];

/** The views of the Data tab, whose paths follow a run's. */
export const dataRoute: RouteObject = {
  lazy: { Component: async () => (await import("./data-layout.tsx")).DataLayout },
  children: views,
};

export function isDataView(path: string | undefined): boolean {
  return views.some((view) => view.path === path);
}
