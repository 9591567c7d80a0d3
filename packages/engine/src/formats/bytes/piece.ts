/** Bytes that never change, held as 32-bit words so that they are copied and compared four at a time. */
export class Piece {
  readonly length: number;
  /** Little-endian; the last is padded with zeros. */
  private readonly words: Int32Array;

  constructor(content: string | Uint8Array) {
    const bytes = Buffer.from(content);
    const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
    this.length = bytes.length;
    this.words = Int32Array.from({ length: padded.length / 4 }, (_, word) => padded.readInt32LE(4 * word));
  }

  /** Also overwrites up to three bytes after its end. */
  copyTo(view: DataView, at: number): void {
    const { words } = this;
    for (let word = 0; word < words.length; word++) view.setInt32(at + 4 * word, words[word], true);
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
