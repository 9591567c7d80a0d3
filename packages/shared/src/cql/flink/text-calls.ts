import { refuse } from "../refusal.ts";
import type { Call, CallRules } from "./calls.ts";
import { javaRegexp, likeAsRegexp } from "./regular-expressions.ts";
import { quoteText } from "./sql-text.ts";
import { infix, operand, whole, type Term } from "./term.ts";
import { writtenOut } from "./written-out.ts";

function same(name: string): CallRules[string] {
  return (args) => whole(`${name}(${args.map(({ sql }) => sql).join(", ")})`);
}

function count({ args }: Call, at: number, least: number): number {
  const value = writtenOut<number>(args[at], "a position or count");
  if (value < least || value >= 2 ** 31) refuse(`On Flink, this number must be from ${least} to 2^31`, args[at].at);
  return value;
}

function filledText({ args }: Call, at: number, what: string): string {
  return quoteText(writtenOut<string>(args[at], what) || refuse(`On Flink, ${what} can't be empty`, args[at].at));
}

function like([text]: readonly Term[], { args, at }: Call): Term {
  const pattern = writtenOut<string>(args[1], "the pattern of Like");
  const escape = args.length > 2 ? writtenOut<string>(args[2], "the escape") : null;
  return whole(`REGEXP(${text.sql}, ${quoteText(likeAsRegexp(pattern, escape, at))})`);
}

function regexp({ args }: Call, readsGroups: boolean): string {
  return quoteText(javaRegexp(writtenOut(args[1], "a regular expression"), args[1].at, readsGroups));
}

function trim(side: string): CallRules[string] {
  return ([text], { args }) => {
    if (args.length > 1) refuse("On Flink, only spaces can be trimmed", args[1].at);
    return whole(`TRIM(${side} ' ' FROM ${text.sql})`);
  };
}

export const TEXT_CALLS: CallRules = {
  "||": (args) => infix(args.map(operand).join(" || ")),
  concat_ws: same("CONCAT_WS"),
  upper: same("UPPER"),
  lower: same("LOWER"),
  starts_with: same("STARTSWITH"),
  ends_with: same("ENDSWITH"),
  length: ([text]) => ({ ...whole(`CHAR_LENGTH(${text.sql})`), isNarrow: true }),
  trim: trim("BOTH"),
  ltrim: trim("LEADING"),
  rtrim: trim("TRAILING"),
  substring: ([text], call) =>
    whole(`SUBSTRING(${text.sql} FROM ${count(call, 1, 1)}${call.args.length > 2 ? ` FOR ${count(call, 2, 0)}` : ""})`),
  left: ([text], call) => whole(`SUBSTRING(${text.sql} FROM 1 FOR ${count(call, 1, 0)})`),
  replace: ([text, , by], call) =>
    whole(`REPLACE(${text.sql}, ${filledText(call, 1, "the text to replace")}, ${by.sql})`),
  split_index: ([text], call) =>
    whole(
      `CASE WHEN ${operand(text)} = '' THEN ${count(call, 2, 0) === 0 ? "''" : "NULL"} ELSE ${splitIndex(text, call, 0)} END`,
    ),
  split_part: ([text], call) =>
    whole(`CASE WHEN ${operand(text)} IS NOT NULL THEN COALESCE(${splitIndex(text, call, 1)}, '') END`),
  like,
  regexp_like: ([text], call) => whole(`REGEXP(${text.sql}, ${regexp(call, false)})`),
  regexp_extract: ([text], call) =>
    whole(`REGEXP_EXTRACT(${text.sql}, ${regexp(call, true)}, ${call.args.length > 2 ? count(call, 2, 0) : 0})`),
};

function splitIndex(text: Term, call: Call, first: number): string {
  return `SPLIT_INDEX(${text.sql}, ${filledText(call, 1, "the separator")}, ${count(call, 2, first) - first})`;
}
