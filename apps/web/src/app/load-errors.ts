import type { ComponentType } from "react";
import type { RouteObject } from "react-router";

/** The router shows nothing for a page whose script can't be fetched. With this, the page throws the cause instead. */
export function withLoadErrors(routes: RouteObject[]): RouteObject[] {
  return routes.map((route) => {
    const load = typeof route.lazy === "object" ? route.lazy.Component : undefined;
    const lazy = load ? { Component: () => load().catch(thrower) } : route.lazy;
    return { ...route, lazy, children: route.children && withLoadErrors(route.children) } as RouteObject;
  });
}

function thrower(error: unknown): ComponentType {
  return () => {
    throw error;
  };
}
