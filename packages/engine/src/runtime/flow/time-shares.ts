/** Divides the time of one operator that does the work of several nodes. */
export class TimeShares<Part> {
  private shares = new Map<Part, { weight: number; busyMs: number }>();
  private sharedOutMs = 0;

  busyMsOf(part: Part): number {
    return this.shares.get(part)?.busyMs ?? 0;
  }

  /** Both figures add up from the start. The time since the last call goes by the weights gained since then. */
  shareOut(busyMs: number, weights: readonly (readonly [Part, number])[]): void {
    const gainOf = ([part, weight]: readonly [Part, number]): number => weight - (this.shares.get(part)?.weight ?? 0);
    const total = weights.reduce((sum, each) => sum + gainOf(each), 0);
    const msPerWeight = total > 0 ? (busyMs - this.sharedOutMs) / total : 0;
    this.sharedOutMs = busyMs;
    this.shares = new Map(
      weights.map((each) => [
        each[0],
        { weight: each[1], busyMs: this.busyMsOf(each[0]) + gainOf(each) * msPerWeight },
      ]),
    );
  }
}
