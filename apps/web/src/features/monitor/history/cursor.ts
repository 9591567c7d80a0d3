import type { HistoryPoint } from "millrace/router";
import { useSyncExternalStore } from "react";

/** The moment that all charts point at. It lies outside React's state, so that moving it draws no chart again. */
export class Cursor {
  at: number | null = null;
  private readonly listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  moveTo(at: number | null): void {
    this.at = at;
    for (const listener of this.listeners) listener();
  }

  /** The point that holds it, or else the nearest. Undefined while it is off the charts. */
  pointIn(points: readonly HistoryPoint[]): HistoryPoint | undefined {
    const { at } = this;
    if (at === null) return undefined;
    const index = points.findIndex(({ toAt }) => toAt >= at);
    if (index <= 0) return points.at(index);
    return at - points[index - 1].toAt < points[index].fromAt - at ? points[index - 1] : points[index];
  }
}

export function usePointed(cursor: Cursor, points: readonly HistoryPoint[]): HistoryPoint | undefined {
  return useSyncExternalStore(cursor.subscribe, () => cursor.pointIn(points));
}
