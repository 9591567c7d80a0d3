import type { Language, TypeFile } from "millrace/router";
// Monaco's main entry would also bring every other language, and three more workers.
import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import * as typescript from "monaco-editor/languages/features/typescript/register";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { LANGUAGES } from "../../common/languages.ts";
import { CQL_CONFIGURATION, CQL_TOKENS } from "./cql-syntax.ts";
import type { Draft } from "./draft.ts";

export { monaco };

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === "typescript" ? new TypeScriptWorker() : new EditorWorker()),
};

const { typescriptDefaults, ModuleKind, ModuleResolutionKind, ScriptTarget } = typescript;

typescriptDefaults.setCompilerOptions({
  strict: true,
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleResolution: ModuleResolutionKind.NodeJs,
  lib: ["lib.es2024.d.ts", "lib.webworker.d.ts"],
  allowImportingTsExtensions: true,
  allowNonTsExtensions: true,
  noEmit: true,
});

// Only the server knows which other modules and Node globals exist, so it alone reports the missing ones.
typescriptDefaults.setDiagnosticsOptions({ diagnosticCodesToIgnore: [2307, 2580, 2591, 2792], onlyVisible: true });

monaco.languages.register({ id: "cql" });
monaco.languages.setLanguageConfiguration("cql", CQL_CONFIGURATION);
monaco.languages.setMonarchTokensProvider("cql", CQL_TOKENS);

monaco.editor.defineTheme("light", {
  base: "vs",
  inherit: true,
  rules: [
    { token: "comment", foreground: "656d76" },
    { token: "function.cql", foreground: "795e26" },
  ],
  colors: { "editorLineNumber.foreground": "#8c959f" },
});
monaco.editor.defineTheme("dark", {
  base: "vs-dark",
  inherit: true,
  rules: [
    { token: "comment", foreground: "a0a4aa" },
    { token: "function.cql", foreground: "dcdcaa" },
  ],
  colors: { "editor.background": "#242424" },
});

/** Makes `import … from "millrace"` resolve to the job API's declarations. */
export function loadApiTypes(files: TypeFile[]): void {
  for (const { path, text } of files) typescriptDefaults.addExtraLib(text, `file:///${path}`);
}

/** Each job has a model of its own, tied to its draft for good, so one's text or undo history never reaches another. */
export function modelOf(key: string, language: Language, draft: Draft): monaco.editor.ITextModel {
  const uri = monaco.Uri.parse(`file:///jobs/${key}/${LANGUAGES[language].fileName}`);
  const existing = monaco.editor.getModel(uri);
  if (existing) return existing;

  const model = monaco.editor.createModel(draft.getState().source, language, uri);
  model.updateOptions({ tabSize: 2 });
  model.onDidChangeContent(() => draft.edit(model.getValue()));
  draft.subscribe(() => {
    const { source } = draft.getState();
    // As an edit, so that undo brings back what it replaced.
    if (source !== model.getValue())
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: source }], () => null);
  });
  return model;
}
