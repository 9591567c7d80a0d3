import { setMember } from "../columns/conform.ts";
import { Decimal } from "../columns/decimal.ts";
import { fromChoices, fromOffsets } from "./compact-columns.ts";
import { Tag, TYPED_ARRAYS } from "./saved-tags.ts";
import type { Saved } from "./saved.ts";

/** Reads what `encodeSaved` gave, as its parts or joined. The result shares nothing with the bytes. */
export function decodeSaved(bytes: Uint8Array | readonly Uint8Array[]): Saved {
  return new Reader(bytes instanceof Uint8Array ? [bytes] : bytes).value();
}

/** Only the bytes of a typed array can lie across parts. */
class Reader {
  private part: Buffer = Buffer.alloc(0);
  private nextPart = 0;
  private at = 0;

  constructor(private readonly parts: readonly Uint8Array[]) {}

  value(): Saved {
    this.reachBytes();
    const { part } = this;
    const tag = part[this.at++];
    switch (tag) {
      case Tag.undefined:
        return undefined;
      case Tag.null:
        return null;
      case Tag.false:
      case Tag.true:
        return tag === Tag.true;
      case Tag.int:
        return part.readInt32LE(this.pass(4));
      case Tag.float:
        return part.readDoubleLE(this.pass(8));
      case Tag.long:
        return part.readBigInt64LE(this.pass(8));
      case Tag.bigint:
        return BigInt(this.value() as string);
      case Tag.decimal: {
        const scale = this.value() as number;
        return new Decimal(this.value() as bigint, scale);
      }
      case Tag.narrowText:
        return part.toString("latin1", this.pass(this.count()), this.at);
      case Tag.wideText:
        return part.toString("utf16le", this.pass(2 * this.count()), this.at);
      case Tag.list:
        return this.list();
      case Tag.object:
        return this.object();
      case Tag.texts:
        return this.texts();
      case Tag.typedArray:
        return this.typedArray();
      case Tag.offsets:
        return fromOffsets(this.value() as number, this.value() as Int32Array);
      case Tag.choices:
        return fromChoices(this.value() as string[], this.value() as Uint8Array);
      default:
        throw new RangeError(`A saved value has the unknown tag ${tag}`);
    }
  }

  private reachBytes(): void {
    while (this.at >= this.part.length) {
      if (this.nextPart === this.parts.length) throw new RangeError("A saved value is cut short");
      const { buffer, byteOffset, length } = this.parts[this.nextPart++];
      this.part = Buffer.from(buffer, byteOffset, length);
      this.at = 0;
    }
  }

  /** Moves past some bytes, and says where they start. */
  private pass(sizeBytes: number): number {
    return (this.at += sizeBytes) - sizeBytes;
  }

  private count(): number {
    return this.part.readUInt32LE(this.pass(4));
  }

  private list(): unknown[] {
    const values: unknown[] = [];
    for (let left = this.count(); left > 0; left--) values.push(this.value());
    return values;
  }

  private object(): object {
    const record: Record<string, unknown> = {};
    for (let left = this.count(); left > 0; left--) setMember(record, this.value() as string, this.value());
    return record;
  }

  private texts(): string[] {
    const lengths = this.value() as Uint32Array;
    const joined = this.value() as string;
    const texts: string[] = [];
    for (let index = 0, at = 0; index < lengths.length; index++) texts.push(joined.slice(at, (at += lengths[index])));
    return texts;
  }

  private typedArray(): ArrayBufferView {
    const type: new (buffer: ArrayBuffer) => ArrayBufferView = TYPED_ARRAYS[this.part[this.at++]];
    const bytes = new Uint8Array(this.part.readUIntLE(this.pass(6), 6));
    for (let filled = 0; filled < bytes.length;) {
      this.reachBytes();
      const size = Math.min(bytes.length - filled, this.part.length - this.at);
      bytes.set(this.part.subarray(this.pass(size), this.at), filled);
      filled += size;
    }
    return new type(bytes.buffer);
  }
}
