import { TextModel } from "monaco-editor/editor/common/model/textModel";
import { UndoRedoService } from "monaco-editor/platform/undoRedo/common/undoRedoService";
import { expect, test } from "vitest";
import { tieToDraft } from "../src/features/editor/draft-model.ts";
import { Draft } from "../src/features/editor/draft.ts";

/** Monaco's own model and undo stack. What they need for languages and colours does nothing. */
function open(source) {
  const idle = new Proxy(() => {}, { get: () => idle, apply: () => idle });
  const options = TextModel.DEFAULT_CREATION_OPTIONS;
  const model = new TextModel(source, "plaintext", options, null, new UndoRedoService(), idle, idle, idle);
  const draft = new Draft({ source, revision: 1 }, { save: () => new Promise(() => {}), stash() {} });
  tieToDraft(model, draft);
  return { model, draft };
}

test("Undo after taking the other tab's text brings back all that was typed", () => {
  const { model, draft } = open("a ");
  model.pushEditOperations(null, [{ range: model.getFullModelRange().collapseToEnd(), text: "mine" }], () => null);
  draft.discardFor({ source: "theirs", revision: 2 });
  expect(model.getValue()).toBe("theirs");
  model.undo();
  expect(draft.getState()).toMatchObject({ source: "a mine", status: "unsaved" });
});

test("a text with other line endings is shown without being edited", () => {
  const { model, draft } = open("a\nb");
  draft.receive({ source: "c\r\nd", revision: 2 });
  expect(model.getLinesContent()).toEqual(["c", "d"]);
  expect(draft.getState()).toMatchObject({ source: "c\r\nd", status: "saved" });
});
