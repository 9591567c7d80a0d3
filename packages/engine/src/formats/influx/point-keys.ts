import { EQUALS } from "../bytes/ascii.ts";
import { Piece, viewOf } from "../bytes/piece.ts";
import { decodeText, TextCache } from "../bytes/text.ts";
import { POINT_MEASUREMENT, POINT_TAG, unescape } from "../cells.ts";
import type { FieldNames } from "../names.ts";
import { endOfName } from "./point-text.ts";

const MAX_REMEMBERED = 1000;
const MAX_REMEMBERED_BYTES = 256;

/** The key of a tag or field as it stands in the input, with its "=", and the column that it stands for. */
export interface Key {
  readonly piece: Piece;
  readonly name: string;
  readonly field: number;
  readonly exact: boolean;
}

export interface Measurement {
  readonly name: string;
  /** The keys of its latest point. Points mostly repeat them in order, so each is the first guess for its place. */
  readonly keys: Key[];
}

/** Recognizes the measurements and keys of points, mostly without making a string. */
export class PointKeys {
  private readonly measurements = new Map<string, Measurement>();
  private readonly keys = new Map<string, Key>();
  private readonly texts = new TextCache();
  private viewed: Buffer = Buffer.alloc(0);
  private view = viewOf(this.viewed);

  constructor(private readonly names: FieldNames) {}

  /** The keys met so far. */
  namesSeen(): string[] {
    return [...this.keys.values()].map(({ name }) => name);
  }

  measurementsSeen(): string[] {
    return [...this.measurements.values()].map(({ name }) => name);
  }

  measurement(bytes: Buffer, start: number, end: number): Measurement {
    if (bytes !== this.viewed) this.view = viewOf((this.viewed = bytes));
    const text = this.texts.decode(bytes, start, end);
    return (
      this.measurements.get(text) ??
      remember(this.measurements, text, { name: unescape(POINT_MEASUREMENT, text), keys: [] })
    );
  }

  /** The key at `at`, which is the one at `place` among its point's. Null if no key and "=" stand there. */
  key({ keys }: Measurement, place: number, bytes: Buffer, at: number, end: number): Key | null {
    if (place < keys.length && keys[place].piece.isAt(this.view, at, end)) return keys[place];
    const stop = endOfName(bytes, at, end, EQUALS);
    if (stop === at || stop === end || bytes[stop] !== EQUALS) return null;
    const text = bytes.toString("latin1", at, stop);
    const key = this.keys.get(text) ?? remember(this.keys, text, this.newKey(bytes, at, stop));
    if (place <= keys.length && place < MAX_REMEMBERED && text.length <= MAX_REMEMBERED_BYTES) keys[place] = key;
    return key;
  }

  private newKey(bytes: Buffer, start: number, end: number): Key {
    const name = unescape(POINT_TAG, decodeText(bytes, start, end));
    const field = this.names.indexOf(name);
    const exact = field >= 0 && this.names.names[field] === name;
    return { piece: new Piece(bytes.subarray(start, end + 1)), name, field, exact };
  }
}

function remember<Value>(known: Map<string, Value>, text: string, value: Value): Value {
  if (known.size < MAX_REMEMBERED && text.length <= MAX_REMEMBERED_BYTES) known.set(text, value);
  return value;
}
