import type { IToken } from "chevrotain";
import type { Parameter } from "../script.ts";
import type { Span } from "../types.ts";
import { checkNesting, refuseNesting } from "./nesting.ts";
import { StatementParser } from "./statement-parser.ts";
import { checkTokens } from "./syntax-errors.ts";
import { K, spanOf, T, tokenize, unquote } from "./tokens.ts";
import type { Statement } from "./tree.ts";

/** One statement's text. Each is parsed by itself, so that a fault in one hides none in another. */
export interface StatementText {
  /** What it declares, or null for a bare query, even if it cannot be parsed. */
  readonly name: string | null;
  readonly at: Span;
  /** Throws a CqlError. */
  parse(): Statement;
}

let parser: StatementParser | undefined;

function statementOf(tokens: IToken[], parameters: readonly Parameter[]): StatementText {
  const name = tokens[0].tokenType === K.Create ? tokens.at(2) : undefined;
  return {
    name: name ? (name.tokenType === T.Quoted ? unquote(name) : name.image) : null,
    at: { from: tokens[0].startOffset, to: spanOf(tokens.at(-1)!).to },
    parse() {
      checkTokens(tokens);
      checkNesting(tokens);
      parser ??= new StatementParser();
      try {
        return parser.parse(tokens, parameters);
      } catch (error) {
        // Deep joins around deep operators, each within its limit, can still fill a small stack.
        throw error instanceof RangeError ? refuseNesting(spanOf(tokens[0])) : error;
      }
    },
  };
}

export function splitStatements(text: string, parameters: readonly Parameter[]): StatementText[] {
  const statements: IToken[][] = [[]];
  for (const token of tokenize(text)) {
    if (token.tokenType === T.Semicolon) statements.push([]);
    else statements.at(-1)!.push(token);
  }
  return statements.filter((tokens) => tokens.length > 0).map((tokens) => statementOf(tokens, parameters));
}
