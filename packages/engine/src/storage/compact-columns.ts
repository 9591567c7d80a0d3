/* Smaller forms of the columns that logs are made of. A log is as fast as its disk, so bytes count. */

const SHORTEST = 64;
/** A longer column is a table's in a snapshot, and converting it would hold up the job. */
const LONGEST = 2 ** 17;
const MOST_CHOICES = 256;

/** Each number's distance from the first, if all are whole steps away and near enough. */
export function offsetsOf(numbers: Float64Array): Int32Array | null {
  const { length } = numbers;
  if (length < SHORTEST || length > LONGEST) return null;
  const first = numbers[0];
  // Every cell is written, so none has to be zeroed.
  const offsets = new Int32Array(Buffer.allocUnsafeSlow(4 * length).buffer);
  for (let at = 0; at < length; at++) {
    const number = numbers[at];
    const offset = (number - first) | 0;
    if (first + offset !== number || (number === 0 && 1 / number < 0)) return null;
    offsets[at] = offset;
  }
  return offsets;
}

export function fromOffsets(first: number, offsets: Int32Array): Float64Array {
  const numbers = new Float64Array(offsets.length);
  for (let at = 0; at < offsets.length; at++) numbers[at] = first + offsets[at];
  return numbers;
}

/** The few texts that a list repeats, and which of them each item is. Null for any other list. */
export function choicesOf(values: readonly unknown[]): { choices: string[]; picks: Uint8Array } | null {
  const { length } = values;
  if (length < SHORTEST || length > LONGEST || typeof values[0] !== "string") return null;
  const most = Math.min(MOST_CHOICES, length / 4);
  const choices = [values[0], values[0]];
  const places = new Map([[values[0], 0]]);
  const picks = new Uint8Array(length);
  for (let at = 0; at < length; at++) {
    const value = values[at];
    if (typeof value !== "string") return null;
    // The first two cover most rows of most such columns, and comparing beats hashing.
    let place = value === choices[0] ? 0 : value === choices[1] ? 1 : places.get(value);
    if (place === undefined) {
      if (places.size + 1 > most) return null;
      choices[(place = places.size)] = value;
      places.set(value, place);
    }
    picks[at] = place;
  }
  return { choices: choices.slice(0, places.size), picks };
}

export function fromChoices(choices: readonly string[], picks: Uint8Array): string[] {
  const texts = new Array<string>(picks.length);
  for (let at = 0; at < picks.length; at++) texts[at] = choices[picks[at]];
  return texts;
}
