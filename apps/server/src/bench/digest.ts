const number = new Float64Array(1);
const numberBits = new Int32Array(number.buffer);

/** A running hash of a sequence of values, which lets contenders compare answers without keeping them. */
export class Digest {
  hash = 0;
  private count = 0;

  /** True and false count as 1 and 0, as in a packed column. */
  add(value: unknown): void {
    this.count++;
    if (typeof value === "number" || typeof value === "boolean") this.addNumber(Number(value));
    else this.addText(String(value));
  }

  toString(): string {
    return `${this.count} values, hash ${(this.hash >>> 0).toString(16)}`;
  }

  private addNumber(value: number): void {
    // NaN has many bit patterns, and zero two.
    if (Number.isNaN(value)) return this.mix(-1);
    number[0] = value + 0;
    this.mix(numberBits[0]);
    this.mix(numberBits[1]);
  }

  private addText(text: string): void {
    this.mix(text.length);
    for (let at = 0; at < text.length; at++) this.mix(text.charCodeAt(at));
  }

  private mix(word: number): void {
    const product = Math.imul(this.hash ^ word, 0x9e3779b1) + 1;
    this.hash = product ^ (product >>> 15);
  }
}
