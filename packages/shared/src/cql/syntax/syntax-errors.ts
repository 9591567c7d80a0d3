import type { IParserErrorMessageProvider, IRecognitionException, IToken } from "chevrotain";
import { WINDOW_ADVICE } from "../error.ts";
import { closestName } from "../functions/index.ts";
import { didYouMean, refuse } from "../refusal.ts";
import { EOF } from "./chevrotain.ts";
import { KEYWORDS, RESERVED_WORDS } from "./keywords.ts";
import { K, spanOf, T } from "./tokens.ts";

const END = "the end of the statement";
const CLAUSE_STARTS = ["From", "Where", "Group", "Having", "Order", "Limit", "Join", "Left", "Union", "Except"];
const SHORT_UNIT = /^([smhdw]|ms|(msec|milli|sec|min|hr)s?)$/i;

function either(labels: readonly string[]): string {
  return labels.length === 1 ? labels[0] : `${labels.slice(0, -1).join(", ")} or ${labels.at(-1)}`;
}

/** Each message is only what was expected. `refuseSyntax` makes the sentence. */
export const EXPECTATIONS: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL!,
  buildNotAllInputParsedMessage: () => END,
  buildNoViableAltMessage: ({ customUserDescription, expectedPathsPerAlt }) =>
    customUserDescription ?? either([...new Set(expectedPathsPerAlt.flat().map(([first]) => first.LABEL!))]),
  buildEarlyExitMessage: ({ expectedIterationPaths }) => expectedIterationPaths[0][0].LABEL!,
};

function suggest(expected: string, found: IToken, previous: IToken | undefined): string | null {
  const isStart = [K.Create, K.Select].includes(found.tokenType);
  if (expected === END && isStart) return 'End the statement before it with ";".';
  const isReserved = RESERVED_WORDS.some((word) => K[word] === found.tokenType);
  if (isReserved && previous?.tokenType === T.Comma) return "Remove the comma before it.";
  if (isReserved && expected === T.Name.LABEL) return `It is a reserved word. As a name, write "${found.image}".`;
  if (found.tokenType === T.Equals && previous?.tokenType === T.Equals) return "Compare with a single =.";
  if (previous?.tokenType === T.Number && SHORT_UNIT.test(found.image))
    return "Write a unit in full, such as Milliseconds, Seconds, Minutes, Hours or Days.";
  if (previous?.tokenType === T.Plain && /^window$/i.test(previous.image)) return WINDOW_ADVICE;
  if (previous?.image === "[" && found.tokenType === T.Number) return WINDOW_ADVICE;
  // A misspelled keyword passes for an alias, and the fault shows a token later.
  const clause = previous?.tokenType === T.Plain ? closestName(previous.image, CLAUSE_STARTS) : null;
  if (clause !== null) return `Did you mean ${clause} instead of ${previous!.image}?`;
  if (found.tokenType !== T.Plain) return null;
  const expectedWords = expected.split(/,? /).filter((word) => KEYWORDS.includes(word));
  return didYouMean(found.image, expectedWords) ?? didYouMean(found.image, KEYWORDS);
}

/** `tokens` are those of the statement, of which there is at least one. */
export function refuseSyntax(error: IRecognitionException, tokens: readonly IToken[]): never {
  const { message: expected, token: found } = error;
  if (found.tokenType === EOF) refuse(`Expected ${expected} after this, but found ${END}`, spanOf(tokens.at(-1)!));
  const suggestion = suggest(expected, found, tokens[tokens.indexOf(found) - 1]);
  const shown = found.image.length > 40 ? `${found.image.slice(0, 40)}…` : found.image;
  const quoted = [T.Text, T.Quoted].includes(found.tokenType) ? shown : `"${shown}"`;
  refuse(`Expected ${expected}, but found ${quoted}`, spanOf(found), suggestion);
}

/** Refuses the first thing in a statement that is no token at all. */
export function checkTokens(tokens: readonly IToken[]): void {
  const stray = tokens.find(({ tokenType }) => tokenType === T.Stray || tokenType === T.OpenComment);
  if (!stray) return;
  const at = spanOf(stray);
  if (stray.tokenType === T.OpenComment) refuse("This comment never ends", at, "Close it with */.");
  if (/['"`]/.test(stray.image)) refuse("This quote is never closed", at, `Close it with ${stray.image}.`);
  const suggestion = /[‘’“”]/.test(stray.image) ? "Write a text in straight single quotes." : null;
  refuse(`The character ${JSON.stringify(stray.image)} is not supported here`, at, suggestion);
}
