/**
 * Draws Zipf ranks in constant time and space, by rejection-inversion (Hörmann and Derflinger, 1996).
 *
 * Rank k has the weight k^−skew. That curve is convex, so the area under it from k − ½ to k + ½ is at least k's
 * weight. Pick a point of the whole area, invert the integral to find its strip, and keep it if it lies in the last
 * `weight` of that strip. The first strip is cut to exactly its weight, so few points are rejected at any skew.
 */
export class Zipf {
  private readonly areaFrom: number;
  private readonly areaWidth: number;
  /** A point at most this far below its rank is kept in every strip, which saves the exact test. */
  private readonly safeDistance: number;

  constructor(
    readonly count: number,
    readonly skew: number,
  ) {
    this.areaFrom = this.area(1.5) - 1;
    this.areaWidth = this.area(count + 0.5) - this.areaFrom;
    this.safeDistance = 2 - this.pointAt(this.area(2.5) - 2 ** -skew);
  }

  /** A rank from 0 to `count` − 1. */
  draw(random: { float(): number }): number {
    for (;;) {
      const area = this.areaFrom + random.float() * this.areaWidth;
      const point = this.pointAt(area);
      const rank = Math.min(Math.max(Math.round(point), 1), this.count);
      if (rank === 1 || rank - point <= this.safeDistance) return rank - 1;
      if (area >= this.area(rank + 0.5) - rank ** -this.skew) return rank - 1;
    }
  }

  /** The integral of x^−skew from 1 to `point`, in a form that stays accurate as the skew nears 1. */
  private area(point: number): number {
    const power = 1 - this.skew;
    return power === 0 ? Math.log(point) : Math.expm1(power * Math.log(point)) / power;
  }

  /** The inverse of `area`. */
  private pointAt(area: number): number {
    const power = 1 - this.skew;
    return Math.exp(power === 0 ? area : Math.log1p(Math.max(power * area, -1)) / power);
  }
}
