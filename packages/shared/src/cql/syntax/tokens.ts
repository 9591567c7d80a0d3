import type { IToken, TokenType } from "chevrotain";
import type { Span } from "../types.ts";
import { createToken, Lexer } from "./chevrotain.ts";
import { CLAUSE_WORDS, CONTEXT_WORDS, type Keyword, RESERVED_WORDS, UNITS } from "./keywords.ts";

function token(name: string, label: string, pattern: RegExp | string, ...categories: TokenType[]): TokenType {
  return createToken({ name, label, pattern, categories, line_breaks: false });
}

function symbol(name: string, text: string, ...categories: TokenType[]): TokenType {
  return token(name, `"${text}"`, text, ...categories);
}

const Word = token("Word", "a name", Lexer.NA);
const Name = token("Name", "a name", Lexer.NA, Word);
const Alias = token("Alias", "a name", Lexer.NA, Name);
const Amount = token("Amount", "a number", Lexer.NA);
const Comparison = token("Comparison", "a comparison", Lexer.NA);
const Arithmetic = token("Arithmetic", "an operator", Lexer.NA);
const Sign = token("Sign", "a sign", Lexer.NA, Arithmetic);

/** In the order in which the lexer tries them. Every word is read as `Plain`, and then looked up. */
const WRITTEN = {
  Blank: createToken({ name: "Blank", pattern: /\s+|--[^\n\r]*|\/\*[^]*?\*\//, group: Lexer.SKIPPED }),
  OpenComment: token("OpenComment", "a comment", /\/\*[^]*/),
  Plain: token(
    "Plain",
    "a name",
    /[A-Za-z_\u00c0-\u167f\u1681-\u1fff\u3040-\udfff][\w$\u00c0-\u167f\u1681-\u1fff\u3040-\udfff]*/,
    Alias,
  ),
  Quoted: token("Quoted", "a name", /(?:"[^"]*")+|(?:`[^`]*`)+/, Alias),
  Text: token("Text", "a text in single quotes", /(?:'[^']*')+/),
  Number: token("Number", "a number", /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/, Amount),
  Unequal: token("Unequal", "a comparison", /<>|!=|<=|>=|<|>/, Comparison),
  Equals: symbol("Equals", "=", Comparison),
  Plus: symbol("Plus", "+", Sign),
  Minus: symbol("Minus", "-", Sign),
  Star: symbol("Star", "*", Arithmetic),
  Divide: token("Divide", "an operator", /[/%]/, Arithmetic),
  Concatenate: symbol("Concatenate", "||", Arithmetic),
  Colons: symbol("Colons", "::"),
  Parameter: token("Parameter", "a number", /:[A-Za-z_][\w$]*/, Amount),
  Bar: symbol("Bar", "|"),
  Question: symbol("Question", "?"),
  Comma: symbol("Comma", ","),
  Dot: symbol("Dot", "."),
  Semicolon: symbol("Semicolon", ";"),
  Open: symbol("Open", "("),
  Close: symbol("Close", ")"),
  OpenBracket: symbol("OpenBracket", "["),
  CloseBracket: symbol("CloseBracket", "]"),
  OpenBrace: symbol("OpenBrace", "{"),
  CloseBrace: symbol("CloseBrace", "}"),
  Stray: token("Stray", "a character", /[^]/),
};

export const T = {
  ...WRITTEN,
  Word,
  Name,
  Alias,
  Amount,
  Comparison,
  Arithmetic,
  Sign,
  Unit: token("Unit", "a unit such as Seconds", Lexer.NA, Alias),
  /** An opening parenthesis around a query, which `tokenize` tells from one around an expression or a join. */
  OpenQuery: token("OpenQuery", "a query in parentheses", Lexer.NA, WRITTEN.Open),
};

function keywords(words: readonly Keyword[], category: TokenType): [Keyword, TokenType][] {
  return words.map((word) => [word, token(`${word}Keyword`, word, Lexer.NA, category)]);
}

export const K = Object.fromEntries([
  ...keywords(RESERVED_WORDS, Word),
  ...keywords(CLAUSE_WORDS, Name),
  ...keywords(CONTEXT_WORDS, Alias),
]) as Record<Keyword, TokenType>;

export const VOCABULARY = [...Object.values(T), ...Object.values(K)];

const WORDS = new Map<string, TokenType>([
  ...Object.entries(K).map(([word, type]) => [word.toLowerCase(), type] as const),
  ...[...UNITS.keys()].map((unit) => [unit, T.Unit] as const),
]);

export const STREAM_OPERATORS = [K.Istream, K.Dstream, K.Rstream];
const AFTER_QUERY = [K.Union, K.Except, K.Intersect, K.Order, K.Limit, K.Offset, K.Fetch, T.Close];

function retype(token: IToken, type: TokenType): void {
  token.tokenType = type;
  token.tokenTypeIdx = type.tokenTypeIdx!;
}

/** `((Select …) Union …)` and `((Select …) + 1)` differ only far ahead. One pass settles it, so nothing backtracks. */
function markQueries(tokens: readonly IToken[]): void {
  const closers: number[] = [];
  let innerCloser = tokens.length;
  for (let at = tokens.length - 1; at >= 0; at--) {
    if (tokens[at].tokenType === T.Close) closers.push(at);
    if (tokens[at].tokenType !== T.Open) continue;
    const first = tokens[at + 1]?.tokenType;
    const opensQuery =
      first === K.Select ||
      first === K.With ||
      (STREAM_OPERATORS.includes(first) && tokens[at + 2]?.image === "(") ||
      (first === T.OpenQuery && AFTER_QUERY.includes(tokens[innerCloser + 1]?.tokenType));
    if (opensQuery) retype(tokens[at], T.OpenQuery);
    innerCloser = closers.pop() ?? tokens.length;
  }
}

let lexer: Lexer | undefined;

/** Never fails: what is no token becomes a `Stray`, which no rule accepts. */
export function tokenize(text: string): IToken[] {
  lexer ??= new Lexer(Object.values(WRITTEN), { positionTracking: "onlyOffset", safeMode: true });
  const { tokens } = lexer.tokenize(text);
  for (const token of tokens) {
    if (token.tokenType === T.Plain) retype(token, WORDS.get(token.image.toLowerCase()) ?? T.Plain);
  }
  markQueries(tokens);
  return tokens;
}

export function spanOf(token: IToken): Span {
  return { from: token.startOffset, to: token.startOffset + token.image.length };
}

/** The content of a text or a quoted name. */
export function unquote({ image }: IToken): string {
  const quote = image[0];
  return image.slice(1, -1).replaceAll(quote + quote, quote);
}
