import fc from "fast-check";
import { expect, test } from "vitest";
import { compileRegexp } from "../../../src/query/expressions/regexps.ts";
import { evaluate } from "./select.ts";

test.each(["(a+)+b", "(?i)^(A|a)*b", String.raw`^(?:(\w+)\s?)*$`, "(.*a){20}b"])("%s doesn't explode", (pattern) => {
  const results = `Regexp_Like(t, p) || ' ' || (Regexp_Extract(t, p) Is Null) || ' ' || (Regexp_Replace(t, p, '') = t)`;
  expect(evaluate(results, "t TEXT, p TEXT", [[`${"a".repeat(200)}😀`, pattern]])).toEqual(["false true true"]);
});

test("a nested repeat matches what JavaScript's engine does", () => {
  const atom = fc.constantFrom(...String.raw`a é 😀 . \s \S \w [^\s] [\Sa] [[.] [^] \. \p{L} \u{1F600}`.split(" "));
  const text = fc.string({ unit: fc.constantFrom(..."aAé😀 \r\n\u00a0\u3000.[1"), maxLength: 6 });
  const cases = fc.sample(fc.tuple(atom, atom, fc.boolean(), fc.array(text)), { seed: 1, numRuns: 200 });
  for (const [a, b, ignoresCase, texts] of cases) {
    const source = `(${a}+|${b})+${b}?`;
    const [regexp, flags] = [compileRegexp(`${ignoresCase ? "(?i)" : ""}${source}`), ignoresCase ? "ui" : "u"];
    expect(
      texts.map((text) => [regexp.test(text), regexp.exec(text)?.[1], regexp.replaceAll(text, "<$&$1>")]),
      source,
    ).toEqual(
      texts.map((text) => {
        const match = new RegExp(source, flags).exec(text);
        return [match !== null, match?.[1], text.replace(new RegExp(source, `${flags}g`), "<$&$1>")];
      }),
    );
  }
});

test("a nested repeat may still have a back reference or look ahead", () => {
  expect(compileRegexp(String.raw`(a|b)+\1(?=c)`).exec("abbc")[0]).toBe("abb");
});
