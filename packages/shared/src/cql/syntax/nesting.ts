import type { IToken } from "chevrotain";
import { MAX_NESTING, NESTING_LIMIT } from "../../limits.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { K, spanOf, T } from "./tokens.ts";

export function refuseNesting(at: Span): never {
  refuse(`This is nested too deeply: the limit is ${NESTING_LIMIT}`, at, "Write it in flatter steps.");
}

/** Counts parentheses and Case before the parser runs. */
export function checkNesting(tokens: readonly IToken[]): void {
  const open: IToken[] = [];
  for (const token of tokens) {
    const type = token.tokenType;
    if (type === T.Open || type === T.OpenQuery || type === K.Case) open.push(token);
    else if (type === T.Close || (type === K.End && open.at(-1)?.tokenType === K.Case)) open.pop();
    if (open.length > MAX_NESTING) refuseNesting(spanOf(token));
  }
}
