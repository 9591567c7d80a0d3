import { expect, test } from "vitest";
import { compacted } from "../../../src/runtime/queries/planning/history.ts";

const added = (name, from = "S", hasViews = false) => ({
  text: `CREATE QUERY ${name} AS Select * From ${from}`,
  queries: [name],
  hasViews,
});
const removed = (name) => ({ removed: name });

test("a query that came and went is forgotten, once nothing that read it is left", () => {
  const history = [removed("own"), added("one"), added("two", "ONE"), removed("one"), added("one")];
  expect(compacted(history)).toEqual(history);
  expect(compacted([...history, removed("two")])).toEqual([removed("own"), added("one")]);
});

test("a text stays while it has a view, or another query", () => {
  const pair = { ...added("two"), queries: ["two", "three"] };
  const history = [added("one", "S", true), removed("one"), pair, removed("two")];
  expect(compacted(history)).toEqual(history);
});
