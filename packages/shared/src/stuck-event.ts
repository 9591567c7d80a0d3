import type { SourceLocation } from "./description.ts";

export const DEFAULT_BATCH_DEADLINE_MS = 60_000;

/** An event that has hung or crashed its job again and again, also when it ran alone. */
export interface StuckEvent {
  /** What to give to set it aside. */
  id: string;
  operator: string;
  ts: number;
  location: SourceLocation | null;
  /** JSON text. */
  event: string;
}
