/** Where a generator is, and its seeded randomness. The same seed gives the same events. */
export interface Draw {
  /** This event's number, from 0. */
  readonly index: number;
  /** How many events the run asks for. */
  readonly count: number;
  /** A number from 0 up to, but not including, 1. */
  float(): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** True with this probability. */
  chance(probability: number): boolean;
  /** One of the items. */
  pick<Item>(items: readonly Item[]): Item;
  /** A whole number k from 0 to `count` − 1, with a weight of 1 / (k + 1)^`skew`. A skew of 0 is uniform. */
  zipf(count: number, skew: number): number;
}
