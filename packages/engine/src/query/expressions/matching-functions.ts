import { jsonPathSteps } from "@millrace/shared/cql/core";
import { Misfit } from "../../columns/conform.ts";
import { compileLike } from "./like.ts";
import { compileRegexp, type Regexp } from "./regexps.ts";
import { shown, withinLimits, type ScalarFunction, type SpecializingTable } from "./scalar-function.ts";

const MAX_CACHED_PATTERNS = 256;

/** Patterns may come from a column, so each is compiled when it is first seen. */
function cached<Compiled>(compile: (pattern: string) => Compiled): (pattern: string) => Compiled {
  const known = new Map<string, Compiled>();
  let lastPattern: string | undefined;
  let last: Compiled;
  return (pattern) => {
    if (pattern === lastPattern) return last;
    if (known.size > MAX_CACHED_PATTERNS) known.clear();
    known.set(pattern, (last = known.get(pattern) ?? compile(pattern)));
    lastPattern = pattern;
    return last;
  };
}

function like(escape: string | undefined, fold: (text: string) => string): ScalarFunction {
  const compiled = cached((pattern) => compileLike(fold(pattern), escape && fold(escape)));
  return (text: string, pattern: string) => {
    const matches = compiled(pattern);
    return matches instanceof Misfit ? matches : Number(matches(fold(text)));
  };
}

function withRegexp<Extra>(apply: (text: string, regexp: Regexp, extra: Extra) => unknown): ScalarFunction {
  const compiled = cached((pattern) => {
    try {
      return compileRegexp(pattern);
    } catch {
      return new Misfit(`${shown(pattern)} is not a regular expression`);
    }
  });
  return withinLimits((text: string, pattern: string, extra: Extra) => {
    const regexp = compiled(pattern);
    return regexp instanceof Misfit ? regexp : apply(text, regexp, extra);
  });
}

function extractGroup(text: string, regexp: Regexp, group = 0): string | null | Misfit {
  const match = regexp.exec(text);
  if (match === null) return null;
  return group >= 0 && group < match.length ? (match[group] ?? null) : new Misfit(`The pattern has no group ${group}`);
}

function scalarAt(document: unknown, steps: readonly (string | number)[]): string | null {
  let value = document;
  for (const step of steps) {
    if (typeof value !== "object" || value === null || Array.isArray(value) !== (typeof step === "number")) return null;
    if (!Object.hasOwn(value, step)) return null;
    value = (value as Record<string | number, unknown>)[step];
  }
  return typeof value === "object" ? null : String(value);
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Long numbers become strings first, since JSON.parse would round them. */
function parseKeepingDigits(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (!/[\d.]{16}/.test(text)) return value;
    return JSON.parse(
      text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' || token.length < 16 ? token : `"${token}"`)),
    );
  } catch {
    return null;
  }
}

function jsonValue(path: string, read: (document: never) => unknown): ScalarFunction {
  const steps = jsonPathSteps(path, { from: 0, to: 0 });
  return (document: never) => scalarAt(read(document), steps);
}

export const MATCHING_FUNCTIONS: SpecializingTable = {
  like: ([, , escape]) => like(escape as string | undefined, (text) => text),
  ilike: ([, , escape]) => like(escape as string | undefined, (text) => text.toLowerCase()),
  regexp_like: () => withRegexp((text, regexp) => Number(regexp.test(text))),
  regexp_extract: () => withRegexp(extractGroup),
  regexp_replace: () => withRegexp((text, regexp, fresh: string) => regexp.replaceAll(text, fresh)),
  json_value: ([, path], operand) =>
    jsonValue(path as string, operand.kind === "text" ? parseKeepingDigits : (document) => document),
};
