import { Digest } from "millrace/bench";

/** A hash of a bag of rows, whatever their order. A deletion cancels an insertion of the same row. */
export class BagDigest {
  private hash = 0;
  private rows = 0;

  add(values: readonly unknown[], copies = 1): void {
    const row = new Digest();
    for (const value of values) row.add(value);
    this.hash = (this.hash + Math.imul(row.hash, copies)) | 0;
    this.rows += copies;
  }

  /** Throws if the bag is empty, since two empty answers would prove nothing. */
  toString(): string {
    if (this.rows === 0) throw new Error("The answer is empty. Raise --scale.");
    return `${this.rows} rows, hash ${(this.hash >>> 0).toString(16)}`;
  }
}
