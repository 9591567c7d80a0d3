import { expect, test } from "vitest";
import { Draft } from "../src/features/editor/draft.ts";

function setUp() {
  const server = { source: "a", version: 1 };
  const draft = new Draft({ ...server }, async ({ source, version }) => {
    await new Promise((resolve) => setTimeout(resolve));
    if (version !== server.version) throw new Error("conflict");
    return { ...Object.assign(server, { source, version: version + 1 }) };
  });
  return { server, draft };
}

test("an edit made during a save is saved next, on top of it", async () => {
  const { server, draft } = setUp();
  draft.edit("b");
  const first = draft.save();
  await Promise.resolve();
  draft.edit("c");
  expect(await Promise.all([first, draft.save()])).toEqual([null, null]);
  expect(server).toEqual({ source: "c", version: 3 });
  expect(draft.getState().status).toBe("saved");
});

test("a version from elsewhere replaces a saved text, but never an edited one", async () => {
  const { server, draft } = setUp();
  draft.receive({ ...Object.assign(server, { source: "theirs", version: 2 }) });
  expect(draft.getState().source).toBe("theirs");

  draft.edit("mine");
  draft.receive({ ...Object.assign(server, { source: "theirs again", version: 3 }) });
  expect(await draft.save()).toEqual(new Error("conflict"));
  expect(draft.getState()).toMatchObject({ source: "mine", status: "failed" });
  expect(server.source).toBe("theirs again");

  expect(await draft.overwrite({ ...server })).toBeNull();
  expect(server.source).toBe("mine");
});
