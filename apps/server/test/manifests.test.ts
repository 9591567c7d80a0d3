import { expect, test } from "vitest";
import { dependencyFaults } from "../../../scripts/assemble.js";

test("the npm package lists exactly what its parts depend on", () => {
  expect(dependencyFaults()).toEqual([]);
});

test("a dependency that is missing, differs or is left over is named", () => {
  const listed = { ".": { a: "^1", c: "^1" }, "apps/server": { a: "^2", b: "^1", "@millrace/engine": "workspace:*" } };
  expect(dependencyFaults((folder) => listed[folder] ?? {})).toEqual([
    expect.stringContaining('apps/server needs "a": "^2"'),
    expect.stringContaining('apps/server needs "b": "^1"'),
    expect.stringContaining('lists "c"'),
  ]);
});
