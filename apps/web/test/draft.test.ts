import { expect, onTestFinished, test, vi } from "vitest";
import { Draft } from "../src/features/editor/draft.ts";

function setUp() {
  const server = { source: "a", revision: 1 };
  const tab = { stash: null, losesAnswers: false, isCutOff: false };
  const stores = {
    async save({ source, revision }) {
      await new Promise((resolve) => setTimeout(resolve));
      if (tab.isCutOff) throw new Error("no connection");
      if (revision !== server.revision) throw new Error("conflict");
      Object.assign(server, { source, revision: revision + 1 });
      if (tab.losesAnswers) throw new Error("no answer");
      return { ...server };
    },
    isRefusal: ({ message }) => message === "conflict",
    stash: (unsaved) => void (tab.stash = unsaved),
  };
  const reload = () => new Draft({ ...server }, stores, tab.stash);
  return { server, tab, reload, draft: reload() };
}

test("an edit made during a save is saved next, on top of it", async () => {
  const { server, draft } = setUp();
  draft.edit("b");
  const first = draft.save();
  await Promise.resolve();
  draft.edit("c");
  expect(await Promise.all([first, draft.save()])).toEqual([null, null]);
  expect(server).toEqual({ source: "c", revision: 3 });
  expect(draft.getState().status).toBe("saved");
});

test("a version from elsewhere replaces a saved text, but never an edited one", async () => {
  const { server, draft } = setUp();
  draft.receive({ ...Object.assign(server, { source: "theirs", revision: 2 }) });
  expect(draft.getState().source).toBe("theirs");

  draft.edit("mine");
  draft.receive({ ...Object.assign(server, { source: "theirs again", revision: 3 }) });
  expect(await draft.save()).toEqual(new Error("conflict"));
  expect(draft.getState()).toMatchObject({ source: "mine", status: "failed" });
  expect(server.source).toBe("theirs again");

  expect(await draft.overwrite({ ...server })).toBeNull();
  expect(server.source).toBe("mine");
});

test.each(["isCutOff", "losesAnswers"])(
  "text that is typed while the tab %s is saved after a reload",
  async (fault) => {
    const { server, tab, reload, draft } = setUp();
    tab[fault] = true;
    for (const text of ["b", "bc"]) {
      draft.edit(text);
      expect(await draft.save()).not.toBeNull();
    }
    tab[fault] = false;
    expect(await reload().save()).toBeNull();
    expect([server.source, tab.stash]).toEqual(["bc", null]);
  },
);

test("recovered text doesn't overwrite what was saved in the meantime", async () => {
  const { server, tab, reload, draft } = setUp();
  tab.isCutOff = true;
  draft.edit("mine");
  await draft.save();
  tab.isCutOff = false;
  Object.assign(server, { source: "theirs", revision: 2 });
  const recovered = reload();
  expect(await recovered.save()).toEqual(new Error("conflict"));
  expect([recovered.getState().source, server.source]).toEqual(["mine", "theirs"]);
});

test("an edit that is undone gives way to what was saved elsewhere in the meantime", async () => {
  const { server, draft } = setUp();
  draft.edit("ab");
  draft.receive({ ...Object.assign(server, { source: "theirs", revision: 2 }) });
  draft.edit("a");
  await draft.save();
  expect(draft.getState()).toMatchObject({ source: "theirs", status: "saved" });
});

test("a save that got no answer is tried again unasked, and one that was refused is not", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { server, tab, draft } = setUp();
  tab.isCutOff = true;
  draft.edit("b");
  await vi.advanceTimersByTimeAsync(10_000);
  expect(draft.getState().status).toBe("failed");
  tab.isCutOff = false;
  await vi.advanceTimersByTimeAsync(10_000);
  expect([server.source, draft.getState().status]).toEqual(["b", "saved"]);

  server.revision++;
  draft.edit("c");
  await vi.advanceTimersByTimeAsync(10_000);
  expect([draft.getState().error.message, vi.getTimerCount()]).toEqual(["conflict", 0]);
});
