import { createRequire } from "node:module";
import { regexpOf } from "@millrace/shared/cql/core";
import type * as Re2 from "re2js";

/*
 * V8's engine is fast, but it backtracks: a repeated group that can match one text in several ways, such as (a+)+, takes
 * exponential time. Such patterns go to RE2, which is slower but linear. V8's own linear engine lacks Unicode mode.
 */

export interface Regexp {
  test(text: string): boolean;
  exec(text: string): readonly (string | undefined)[] | null;
  replaceAll(text: string, fresh: string): string;
}

/** An escape, a class, the opening of a group, or any other character. */
const TOKEN = /\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\(\??|./gs;
const SPACES = String.raw`\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff`;
const NOT_SPACES = String.raw`\x00-\x08\x0e-\x1f!-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\u{10ffff}`;
/** RE2's own are narrower than JavaScript's. */
const CLASS_MEMBERS = new Map([
  ["\\s", SPACES],
  ["\\S", NOT_SPACES],
  ["[", "\\["],
]);

/** Whether a group that holds a repeat or a choice is itself repeated. */
function canExplode(tokens: readonly string[]): boolean {
  const varies = [false];
  for (const [at, token] of tokens.entries()) {
    if (token.startsWith("(")) varies.push(false);
    const closesVarying = token === ")" && varies.pop();
    if (closesVarying && ["*", "+", "{"].includes(tokens[at + 1])) return true;
    if (closesVarying || ["*", "+", "{", "?", "|"].includes(token)) varies[varies.length - 1] = true;
  }
  return false;
}

function spelledOut(token: string): string {
  if (token === ".") return String.raw`[^\n\r\u2028\u2029]`;
  if (!token.startsWith("[")) return CLASS_MEMBERS.has(token) ? `[${CLASS_MEMBERS.get(token)}]` : token;
  return `[${token.slice(1).replace(/\\.|\[/gs, (member) => CLASS_MEMBERS.get(member) ?? member)}`;
}

/** Null if RE2 lacks something that the pattern uses, such as a back reference. */
function linearRegexp(tokens: readonly string[], ignoresCase: boolean): Regexp | null {
  const { RE2JS, RE2JSSyntaxException } = createRequire(import.meta.url)("re2js") as typeof Re2;
  try {
    const source = RE2JS.translateRegExp(tokens.map(spelledOut).join(""));
    const regexp = RE2JS.compile(source, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0);
    return {
      test: (text) => regexp.test(text),
      exec: (text) => regexp.exec(text),
      replaceAll: (text, fresh) => regexp.matcher(text).replaceAll(fresh),
    };
  } catch (error) {
    if (error instanceof RE2JSSyntaxException) return null;
    throw error;
  }
}

/** Throws a SyntaxError. */
export function compileRegexp(pattern: string): Regexp {
  const [first, every] = [regexpOf(pattern), regexpOf(pattern, "g")];
  const tokens = first.source.match(TOKEN) ?? [];
  const linear = canExplode(tokens) ? linearRegexp(tokens, first.ignoreCase) : null;
  return (
    linear ?? {
      test: (text) => first.test(text),
      exec: (text) => first.exec(text),
      replaceAll: (text, fresh) => text.replace(every, fresh),
    }
  );
}
