/** How long each of SQLite's replies is held back: `leastMs`, and a random part of `jitterMs`. */
export interface SimulatedRoundTrip {
  readonly leastMs: number;
  readonly jitterMs: number;
}

export function meanOf({ leastMs, jitterMs }: SimulatedRoundTrip): number {
  return leastMs + jitterMs / 2;
}

export function drawFrom({ leastMs, jitterMs }: SimulatedRoundTrip): number {
  return leastMs + Math.round(jitterMs * Math.random());
}
