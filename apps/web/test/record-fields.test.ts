import { expect, test } from "vitest";
import { membersOf } from "../src/features/data/record-fields.ts";

test("an object's members keep their text, whatever it holds", () => {
  const record = { 'a":,}': 'x\\",}{', list: [1, { b: "]" }, []], "": null, empty: {} };
  expect(membersOf(JSON.stringify(record))).toEqual(
    Object.entries(record).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  expect(membersOf('{"id":9007199254740993}')).toEqual([["id", "9007199254740993"]]);
  expect(membersOf("{}")).toEqual([]);
  expect(membersOf('{"note":"cut sho…')).toBeNull();
});
