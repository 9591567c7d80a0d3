// Walks over text four bytes at a time, as little-endian words. The text must hold a line feed that ends the walk, with
// three more bytes after it. A "hit" is the high bit of a byte that was looked for.

const SCALES = Float64Array.of(1, 10, 100, 1000);

/** The first place from `at` that holds the ASCII character `stop`, or a control character up to CR. */
export function findStop(view: DataView, at: number, stop: number): number {
  const stops = Math.imul(stop, 0x01010101);
  for (; ; at += 4) {
    const word = view.getInt32(at, true);
    // A subtraction sets a high bit where a byte is too small for it. Borrows spoil only the bytes after the first.
    const hits = (((word ^ stops) - 0x01010101) | (word - 0x0e0e0e0e)) & ~word & 0x80808080;
    if (hits !== 0) return at + firstHit(hits);
  }
}

/** Puts the number that the digits from `at` make in a row, and returns where they end. */
export function readDigits(view: DataView, at: number, numbers: Float64Array, row: number): number {
  let value = 0;
  for (; ; at += 4) {
    const digits = view.getInt32(at, true) ^ 0x30303030;
    // Adding 0x76 sets the high bit of a byte that is above 9.
    const hits = ((digits + 0x76767676) | digits) & 0x80808080;
    if (hits === 0) {
      value = value * 10_000 + valueOf(digits);
      continue;
    }
    const count = firstHit(hits);
    // In two steps, since a shift by 32 is one by 0.
    numbers[row] = value * SCALES[count] + valueOf((digits << (24 - 8 * count)) << 8);
    return at + count;
  }
}

/** Four digits, the first in the lowest byte. */
function valueOf(digits: number): number {
  const pairs = (Math.imul(digits, 10) + (digits >> 8)) & 0x00ff00ff;
  return (pairs & 0xff) * 100 + (pairs >> 16);
}

/** From 0 to 3. */
function firstHit(hits: number): number {
  return (31 - Math.clz32(hits & ~(hits - 1))) >> 3;
}
