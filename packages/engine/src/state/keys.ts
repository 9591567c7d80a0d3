/** A key's fields, in the order of their declaration. */
export type KeyParts = readonly unknown[];

const GOLDEN_RATIO = 0x9e3779b1;
const MIXER = 0x85ebca6b;

/** The index uses the top bits, where multiplying by the golden ratio spreads consecutive keys evenly. */
export function hashInt(key: number): number {
  return Math.imul((key | 0) ^ Math.imul((key / 4294967296) | 0, MIXER), GOLDEN_RATIO);
}

export function hashKey(parts: KeyParts): number {
  let hash = 0;
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    if (typeof part === "string") {
      for (let index = 0; index < part.length; index++) hash = Math.imul(hash ^ part.charCodeAt(index), 0x01000193);
    } else if (typeof part === "bigint") {
      hash ^= hashInt(Number(BigInt.asIntN(48, part))) + Number(part >> 48n);
    } else {
      hash ^= hashInt(part as number);
    }
    hash = Math.imul(hash ^ (hash >>> 15), MIXER) + 1;
  }
  return Math.imul(hash ^ (hash >>> 13), GOLDEN_RATIO);
}

/** Key order: field by field, and text by UTF-16 code unit. */
export function compareKeys(a: KeyParts, b: KeyParts): number {
  for (let at = 0; at < a.length; at++) {
    if (a[at] !== b[at]) return (a[at] as number) < (b[at] as number) ? -1 : 1;
  }
  return 0;
}

/** As in a state line: one field is its value, several are an array. */
export function keyToJson(parts: KeyParts): string {
  const texts = parts.map((part) => (typeof part === "string" ? JSON.stringify(part) : String(part)));
  return texts.length === 1 ? texts[0] : `[${texts.join(",")}]`;
}
