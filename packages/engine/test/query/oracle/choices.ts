import { createHash } from "node:crypto";

/**
 * The source of a generator's decisions. Each is a small number, 0 being the simplest, and all are kept on a tape.
 * Replaying a shorter or lower tape makes a simpler case, which is how failures shrink.
 */
function choicesFrom(next) {
  const tape = [];
  const below = (count) => {
    tape.push(next(tape.length) % count);
    return tape.at(-1);
  };
  const between = (low, high) => low + below(high - low + 1);
  const pick = (items) => items[below(items.length)];
  return {
    tape,
    between,
    pick,
    chance: (percent) => below(100) >= 100 - percent,
    several: (low, high, make) => Array.from({ length: between(low, high) }, (_, index) => make(index)),
    /** Calls one of the makers, which come as [weight, maker]. */
    oneOf: (...options) => pick(options.flatMap(([weight, make]) => Array(Number(weight)).fill(make)))(),
  };
}

export function seededChoices(seed) {
  return choicesFrom((index) => createHash("md5").update(`${seed} ${index}`).digest().readUInt32LE());
}

export const replayedChoices = (tape) => choicesFrom((index) => tape[index] ?? 0);
