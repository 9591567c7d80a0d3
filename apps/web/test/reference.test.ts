import * as millrace from "millrace";
import { expect, test } from "vitest";
import { readJobApi } from "../api-reference.ts";
import { CQL_REFERENCE, searchReference } from "../src/features/editor/reference/entries.ts";

const entries = readJobApi();
const entry = (wanted) => [...entries, ...CQL_REFERENCE].find(({ name }) => name === wanted);

test("the reference has all that the package exports, with its signature, comment and example", () => {
  const exported = [...Object.keys(millrace), ...Object.keys(millrace.t).map((name) => `t.${name}`)];
  expect(exported.filter((name) => !entry(name)?.description)).toEqual([]);
  expect(new Set(entries.map(({ name }) => name)).size).toBe(entries.length);
  expect(entry("Stream.filter").signature).toBe(
    "filter(predicate: (event: Event, context: EventContext) => boolean): Stream<Event>",
  );
  expect(entry("Stream").signature).toBe("interface Stream<Event> extends Transactable<Event>");
  expect(entry("Stream.invoke").example).toMatch(/^orders\.invoke/);
  expect(entry("Lpad").signature).toBe("Lpad(text, length [, fill])\n(TEXT, INT, TEXT?) → TEXT");
});

test("a search puts names before descriptions, and needs every word", () => {
  const names = (search) => searchReference([...entries, ...CQL_REFERENCE], search).map(({ name }) => name);
  expect(names("DEDUPE")[0]).toBe("Stream.dedupe");
  expect(names("idempotent")).toEqual(["Stream.dedupe"]);
  expect(names("nvl")).toEqual(["Coalesce"]);
  expect(names("dedupe zebra")).toEqual([]);
});
