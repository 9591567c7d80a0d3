/** The mean of about the last SPAN samples: exact until there are that many, and exponentially weighted after. */
export class MovingMean {
  static readonly SPAN = 32;
  value = 0;
  count = 0;

  add(sample: number): void {
    this.value += (sample - this.value) / Math.min(++this.count, MovingMean.SPAN);
  }
}

/** The median of the last few samples, which one pause of the machine doesn't move. */
export class MovingMedian {
  static readonly SPAN = 5;
  value = 0;
  private samples: number[] = [];

  add(sample: number): void {
    this.samples = [...this.samples, sample].slice(-MovingMedian.SPAN);
    this.value = this.samples.toSorted((a, b) => a - b)[(this.samples.length - 1) >> 1];
  }
}
