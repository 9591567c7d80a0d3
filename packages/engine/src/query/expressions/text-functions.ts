import { Misfit } from "../../columns/conform.ts";
import { withinLimits, type FunctionTable } from "./scalar-function.ts";

const SURROGATE = /[\ud800-\udfff]/;
/** The most characters that Repeat, Lpad and Rpad make, so that one row can't take all the memory. */
const MAX_MADE_LENGTH = 2 ** 24;
const TOO_LONG = new Misfit(`The text would be longer than the limit of ${MAX_MADE_LENGTH} characters`);

function length(text: string): number {
  return SURROGATE.test(text) ? [...text].length : text.length;
}

/** `slice`, counting characters. */
function slice(text: string, from: number, to?: number): string {
  return SURROGATE.test(text) ? [...text].slice(from, to).join("") : text.slice(from, to);
}

function substring(text: string, start: number, count = Infinity): string | Misfit {
  if (count < 0) return new Misfit(`Substring can't take ${count} characters`);
  return slice(text, Math.max(start - 1, 0), Math.max(start - 1 + count, 0));
}

function trim(text: string, characters: string, atStart: boolean, atEnd: boolean): string {
  const units = SURROGATE.test(text) ? [...text] : text;
  let [from, to] = [0, units.length];
  while (atStart && from < to && characters.includes(units[from])) from++;
  while (atEnd && from < to && characters.includes(units[to - 1])) to--;
  return slice(text, from, to);
}

function pad(text: string, wanted: number, fill: string, atStart: boolean): string | Misfit {
  if (wanted > MAX_MADE_LENGTH) return TOO_LONG;
  const missing = wanted - length(text);
  if (missing <= 0 || fill === "") return slice(text, 0, Math.max(wanted, 0));
  const padding = slice(fill.repeat(Math.ceil(missing / length(fill))), 0, missing);
  return atStart ? padding + text : text + padding;
}

function position(part: string, text: string): number {
  const at = text.indexOf(part);
  return at < 0 ? 0 : length(text.slice(0, at)) + 1;
}

function splitIndex(text: string, separator: string, index: number): string | null {
  if (index < 0 || separator === "") return index === 0 ? text : null;
  let from = 0;
  for (let skipped = 0; skipped < index; skipped++) {
    const at = text.indexOf(separator, from);
    if (at < 0) return null;
    from = at + separator.length;
  }
  const to = text.indexOf(separator, from);
  return text.slice(from, to < 0 ? text.length : to);
}

function splitPart(text: string, separator: string, number: number): string | Misfit {
  if (number === 0) return new Misfit("Split_Part counts from 1, so there is no part 0");
  if (number > 0) return splitIndex(text, separator, number - 1) ?? "";
  return (separator === "" ? [text] : text.split(separator)).at(number) ?? "";
}

function character(code: number): string | Misfit {
  const isCharacter = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isCharacter ? String.fromCodePoint(code) : new Misfit(`${code} is not the code point of a character`);
}

export const TEXT_FUNCTIONS: FunctionTable = {
  "||": withinLimits((a: string, b: string) => a + b),
  concat_ws: withinLimits((separator: string, ...parts: (string | null)[]) =>
    parts.filter((part) => part !== null).join(separator),
  ),
  length,
  upper: (text: string) => text.toUpperCase(),
  lower: (text: string) => text.toLowerCase(),
  substring,
  left: (text: string, count: number) => slice(text, 0, count),
  right: (text: string, count: number) => (count === 0 ? "" : slice(text, -count)),
  trim: (text: string, characters = " ") => trim(text, characters, true, true),
  ltrim: (text: string, characters = " ") => trim(text, characters, true, false),
  rtrim: (text: string, characters = " ") => trim(text, characters, false, true),
  lpad: (text: string, wanted: number, fill = " ") => pad(text, wanted, fill, true),
  rpad: (text: string, wanted: number, fill = " ") => pad(text, wanted, fill, false),
  replace: withinLimits((text: string, old: string, fresh: string) =>
    old === "" ? text : text.split(old).join(fresh),
  ),
  repeat: (text: string, count: number) =>
    length(text) * count > MAX_MADE_LENGTH ? TOO_LONG : text.repeat(Math.max(count, 0)),
  reverse: (text: string) => [...text].reverse().join(""),
  chr: character,
  ascii: (text: string) => text.codePointAt(0) ?? 0,
  position,
  starts_with: (text: string, part: string) => Number(text.startsWith(part)),
  ends_with: (text: string, part: string) => Number(text.endsWith(part)),
  split_part: splitPart,
  split_index: splitIndex,
};
