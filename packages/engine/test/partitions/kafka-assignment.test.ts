import { expect, test } from "vitest";
import { assign } from "../../src/partitions/kafka-assignment.ts";

const layout = { job: "j", partitions: 4, keys: [["in", "account"]], folderId: "f" };
const member = (id, owned, more = {}) => ({ id, owned, layout, since: 1, isRetired: false, ...more });
const partitionsOf = (...members) => [...assign(members).values()].map(({ partitions }) => partitions.join(""));

test("a partition goes to its next owner only once the last has given it up", () => {
  expect(partitionsOf(member("a", [0, 1, 2, 3]), member("b", []))).toEqual(["01", ""]);
  expect(partitionsOf(member("a", [0, 1]), member("b", []))).toEqual(["01", "23"]);
  expect(partitionsOf(member("a", [1], { isRetired: true }), member("b", [2, 3]))).toEqual(["", "230"]);
});

test("a newcomer with another layout is refused, whoever leads", () => {
  const other = { ...layout, keys: [["in", "shop"]] };
  const assigned = assign([member("a", [], { layout: other, since: null }), member("b", [0, 1], { since: 7 })]);
  expect(assigned.get("a")).toEqual({ partitions: [], refusal: expect.stringContaining('"in" by "account"') });
  expect(assigned.get("b")).toEqual({ partitions: [0, 1, 2, 3], refusal: null });
});
