/** Bytes that never change, held as words so that they are compared four at a time, and copied eight at a time. */
export class Piece {
  readonly length: number;
  /** Little-endian; the last is padded with zeros. */
  private readonly words: Int32Array;
  /** Only a NaN could change on its way, and no eight bytes of UTF-8 are one. */
  private readonly longWords: Float64Array;

  constructor(content: string | Uint8Array) {
    const bytes = Buffer.from(content);
    const padded = Buffer.concat([bytes], 8 * Math.ceil(bytes.length / 8));
    this.length = bytes.length;
    this.words = Int32Array.from({ length: Math.ceil(bytes.length / 4) }, (_, word) => padded.readInt32LE(4 * word));
    this.longWords = Float64Array.from({ length: padded.length / 8 }, (_, word) => padded.readDoubleLE(8 * word));
  }

  /** For UTF-8. Also overwrites up to seven bytes after its end. */
  copyTo(view: DataView, at: number): void {
    const { longWords } = this;
    for (let word = 0; word < longWords.length; word++) view.setFloat64(at + 8 * word, longWords[word], true);
  }

  /** Whether it stands at `at`. It may say no if fewer than three bytes follow before `end`. */
  isAt(view: DataView, at: number, end: number): boolean {
    const { words } = this;
    const last = words.length - 1;
    if (at + 4 * words.length > end) return false;
    for (let word = 0; word < last; word++) if (view.getInt32(at + 4 * word, true) !== words[word]) return false;
    const paddingBits = 8 * (4 * words.length - this.length);
    return (view.getInt32(at + 4 * last, true) ^ words[last]) << paddingBits === 0;
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
