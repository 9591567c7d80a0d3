import type { RouteObject } from "react-router";

export const compareRoutes: RouteObject[] = [
  { path: "compare", lazy: { Component: async () => (await import("./compare-page.tsx")).ComparePage } },
  {
    path: "compare/:comparisonId",
    lazy: { Component: async () => (await import("./result/comparison-page.tsx")).ComparisonPage },
  },
];

export const jobCompareRoute: RouteObject = {
  path: "compare",
  lazy: { Component: async () => (await import("./job-compare-page.tsx")).JobComparePage },
};
