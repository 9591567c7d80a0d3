import { Misfit } from "../../columns/conform.ts";
import { shown } from "./scalar-function.ts";

const ANY_ONE = -1;
const ANY_RUN = -2;

/** A test for a Like pattern, which takes at most text length × pattern length steps. */
export function compileLike(pattern: string, escape: string | undefined): ((text: string) => boolean) | Misfit {
  const tokens: number[] = [];
  /** The texts between the % signs. */
  const pieces = [""];
  let isEscaped = false;
  for (const character of pattern) {
    if (!isEscaped && character === escape) {
      isEscaped = true;
      continue;
    }
    const wildcard = isEscaped ? null : character === "%" ? ANY_RUN : character === "_" ? ANY_ONE : null;
    tokens.push(wildcard ?? (character.codePointAt(0) as number));
    if (wildcard === ANY_RUN) pieces.push("");
    else pieces[pieces.length - 1] += character;
    isEscaped = false;
  }
  if (isEscaped) return new Misfit(`The Like pattern ${shown(pattern)} ends in its escape character`);
  return tokens.includes(ANY_ONE) ? (text) => matchesTokens(text, tokens) : (text) => matchesPieces(text, pieces);
}

function matchesPieces(text: string, pieces: readonly string[]): boolean {
  const last = pieces.length - 1;
  if (last === 0) return text === pieces[0];
  if (!text.startsWith(pieces[0])) return false;
  let from = pieces[0].length;
  for (let index = 1; index < last; index++) {
    const at = text.indexOf(pieces[index], from);
    if (at < 0) return false;
    from = at + pieces[index].length;
  }
  return text.length - from >= pieces[last].length && text.endsWith(pieces[last]);
}

/** On a mismatch only the latest % needs to take more, since it can stand in for any earlier one. */
function matchesTokens(text: string, tokens: readonly number[]): boolean {
  const after = (at: number): number => at + ((text.codePointAt(at) as number) > 0xffff ? 2 : 1);
  let [at, next, retryAt, retryNext] = [0, 0, 0, -1];
  while (at < text.length) {
    const token = tokens[next];
    if (token === ANY_RUN) {
      retryNext = ++next;
      retryAt = at;
    } else if (token === ANY_ONE || token === text.codePointAt(at)) {
      at = after(at);
      next++;
    } else if (retryNext < 0) {
      return false;
    } else {
      at = retryAt = after(retryAt);
      next = retryNext;
    }
  }
  while (tokens[next] === ANY_RUN) next++;
  return next === tokens.length;
}
