import { CqlError } from "../error.ts";
import type { Span } from "../types.ts";

/** JavaScript's syntax over code points, with a leading `(?i)` to ignore case. Throws a SyntaxError. */
export function regexpOf(pattern: string, flags = ""): RegExp {
  const ignoresCase = pattern.startsWith("(?i)");
  // Other dialects let any punctuation be escaped, which JavaScript's Unicode mode refuses.
  const source = pattern
    .slice(ignoresCase ? 4 : 0)
    .replace(/\\([^])/g, (escape, character: string) =>
      /[ !"#%&',:;<=>@_`~-]/.test(character) ? `\\x${character.charCodeAt(0).toString(16)}` : escape,
    );
  return new RegExp(source, `u${ignoresCase ? "i" : ""}${flags}`);
}

export function checkRegexp(pattern: string, at: Span): void {
  try {
    regexpOf(pattern);
  } catch (error) {
    const cause = (error as Error).message.split(": ").at(-1);
    const suggestion = "Put a backslash before each of ( ) [ ] { } * + ? that stands for itself.";
    throw new CqlError(`'${pattern}' is not a regular expression: ${cause}`, at, suggestion);
  }
}

const PATH_STEP = /\.([^.[\]"*]+)|\."([^"]*)"|\[(\d+)\]|\['([^']*)'\]|\["([^"]*)"\]/gy;

/** The member names and list indexes of a path such as `$.items[0].sku`. */
export function jsonPathSteps(path: string, at: Span): (string | number)[] {
  const steps = [...path.slice(1).matchAll(PATH_STEP)];
  if (`$${steps.map(([step]) => step).join("")}` !== path) {
    throw new CqlError(`'${path}' is not a JSON path`, at, "Write one such as '$.items[0].sku'.");
  }
  return steps.map((step) => (step[3] ? Number(step[3]) : (step[1] ?? step[2] ?? step[4] ?? step[5])));
}
