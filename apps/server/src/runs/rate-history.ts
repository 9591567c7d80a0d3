const MAX_POINTS = 40;

/** A count's rate over a whole run, in a bounded number of equal stretches. */
export class RateHistory {
  private points = [{ atMs: 0, count: 0 }];
  private stretchMs = 100;

  add(atMs: number, count: number): void {
    if (atMs - this.points.at(-1)!.atMs < this.stretchMs) return;
    if (this.points.push({ atMs, count }) <= MAX_POINTS) return;
    this.points = this.points.filter((_, index) => index % 2 === 0);
    this.stretchMs = atMs / (this.points.length - 1);
  }

  /** Each for one second. */
  rates(): number[] {
    return this.points.slice(1).map(({ atMs, count }, index) => {
      const before = this.points[index];
      return Math.round(((count - before.count) * 1000) / (atMs - before.atMs));
    });
  }
}
