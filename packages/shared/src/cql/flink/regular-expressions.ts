import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";

const TOKEN = /\\[^]|\[\^?(?:\\[^]|[^\\\]])*\]|\(\?[^]|[^]/gu;
/** Escapes that mean the same in JavaScript and in Java. */
const PLAIN_ESCAPE = /^\\([dDwWnrt]|[^\p{L}\p{N}])$/u;
/** A group that repeats keeps its captures from earlier rounds in Java, and not in JavaScript. */
const REPEATED_GROUP = /\)[*+{]/;

/** A regular expression in Java's dialect, if it uses only what the two dialects agree on. */
export function javaRegexp(pattern: string, at: Span, readsGroups: boolean): string {
  const differs = (part: string): never =>
    refuse(`Flink's regular expressions give ${part} another meaning`, at, "Spell it out, as in [ \\t] for \\s.");
  if (readsGroups && REPEATED_GROUP.test(pattern)) differs("a repeated group");
  return pattern.replace(TOKEN, (token) => {
    if (token === ".") return "[^\\n\\r\\x{2028}\\x{2029}]";
    if (token === "$") return "\\z";
    if (token.startsWith("(?") && token !== "(?:") differs(`${token}…)`);
    if (token.startsWith("[") && /^\[\^?\]$|.\[|&&/s.test(token)) differs(token);
    const escape = token.match(/\\[^]/gu)?.find((each) => !PLAIN_ESCAPE.test(each));
    return escape ? differs(escape) : token;
  });
}

/** Flink's own LIKE has a backslash for an escape, and its `_` stops at a line break. */
export function likeAsRegexp(pattern: string, escape: string | null, at: Span): string {
  const letters = [...pattern];
  let regexp = "";
  for (let index = 0; index < letters.length; index++) {
    const isEscaped = letters[index] === escape;
    const letter = isEscaped ? letters.at(++index) : letters[index];
    if (letter === undefined) refuse("The pattern ends in its escape character", at);
    if (!isEscaped && (letter === "%" || letter === "_")) regexp += letter === "%" ? ".*" : ".";
    else regexp += letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  }
  return `(?s)\\A${regexp}\\z`;
}
