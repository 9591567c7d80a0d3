import type { editor } from "monaco-editor/editor";
import type { Draft } from "./draft.ts";

/** Keeps a model and a draft on the same text, whichever of them changes. */
export function tieToDraft(model: editor.ITextModel, draft: Draft): void {
  // A model has one kind of line ending, so its value may differ from the text that it shows. That is no edit.
  let shown = draft.getState().source;
  let isReceiving = false;
  model.onDidChangeContent(() => {
    if (!isReceiving) draft.edit((shown = model.getValue()));
  });
  draft.subscribe(() => {
    const { source } = draft.getState();
    if (source === shown) return;
    shown = source;
    isReceiving = true;
    // An undo step of its own, or it would join the word that was typed last, and Undo would take that too.
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: source }], () => null);
    model.pushStackElement();
    isReceiving = false;
  });
}
