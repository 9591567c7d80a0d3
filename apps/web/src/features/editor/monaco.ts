import { carriesImports } from "@millrace/shared/carried-imports";
import type { Language, TypeFile } from "millrace/router";
// Monaco's main entry would also bring every other language, and three more workers.
import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import * as typescript from "monaco-editor/languages/features/typescript/register";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { LANGUAGES } from "../../common/languages.ts";
import { tieToDraft } from "./draft-model.ts";
import type { Draft } from "./draft.ts";
import { registerCqlProviders, registerCqlSignatures } from "./language/cql-providers.ts";
import { CQL_CONFIGURATION, CQL_TOKENS } from "./language/cql-syntax.ts";
import { colorEmbeddedQueries } from "./language/embedded-colors.ts";
import { registerTypeScriptProviders } from "./language/typescript-providers.ts";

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

// Prettier takes the place of TypeScript's formatter, which only indents.
typescriptDefaults.setModeConfiguration({
  ...typescriptDefaults.modeConfiguration,
  documentRangeFormattingEdits: false,
});
registerTypeScriptProviders();

monaco.languages.register({ id: "cql" });
monaco.languages.setLanguageConfiguration("cql", CQL_CONFIGURATION);
monaco.languages.setMonarchTokensProvider("cql", CQL_TOKENS);
registerCqlProviders();
registerCqlSignatures("cql");

/** The latest provider is asked first, and within a query TypeScript's would give the signature of `query`. */
function registerAfterTypeScript(): void {
  typescript.getTypeScriptWorker().then(
    () => registerCqlSignatures("typescript"),
    () => setTimeout(registerAfterTypeScript, 500),
  );
}
monaco.languages.onLanguage("typescript", registerAfterTypeScript);

const DIFF_TINTS = {
  "diffEditor.insertedLineBackground": "#2ea0431a",
  "diffEditor.insertedTextBackground": "#2ea0431a",
  "diffEditor.removedLineBackground": "#f851491a",
  "diffEditor.removedTextBackground": "#f851491a",
};

monaco.editor.defineTheme("light", {
  base: "vs",
  inherit: true,
  rules: [
    // Dark enough for the tints of a diff.
    { token: "comment", foreground: "525a64" },
    { token: "number", foreground: "066649" },
    { token: "type", foreground: "006666" },
    { token: "function.cql", foreground: "795e26" },
  ],
  colors: {
    "editorUnnecessaryCode.opacity": "#000000c0",
    "editorLineNumber.foreground": "#6b737c",
    "editorBracketHighlight.foreground2": "#1e6630",
    ...DIFF_TINTS,
  },
});
monaco.editor.defineTheme("dark", {
  base: "vs-dark",
  inherit: true,
  rules: [
    { token: "comment", foreground: "a8adb3" },
    { token: "keyword", foreground: "6cb2ee" },
    { token: "function.cql", foreground: "dcdcaa" },
  ],
  colors: { "editorUnnecessaryCode.opacity": "#000000c0", "editor.background": "#242424", ...DIFF_TINTS },
});

/** Makes `import … from "millrace"` resolve to the job API's declarations. */
export function loadApiTypes(files: TypeFile[]): void {
  for (const { path, text } of files) typescriptDefaults.addExtraLib(text, `file:///${path}`);
}

/** The setting is global, so it follows the job that is on screen. */
function checkTypesIfKnown(model: monaco.editor.ITextModel): void {
  const follow = (): void => {
    if (!model.isAttachedToEditor()) return;
    const options = typescriptDefaults.getDiagnosticsOptions();
    const noSemanticValidation = carriesImports(model.getValue());
    if (noSemanticValidation !== Boolean(options.noSemanticValidation))
      typescriptDefaults.setDiagnosticsOptions({ ...options, noSemanticValidation });
  };
  model.onDidChangeAttached(follow);
  model.onDidChangeContent(follow);
}

/** Each job has a model of its own, tied to its draft for good, so one's text or undo history never reaches another. */
export function modelOf(key: string, language: Language, draft: Draft): monaco.editor.ITextModel {
  const uri = monaco.Uri.parse(`file:///jobs/${key}/${LANGUAGES[language].fileName}`);
  const existing = monaco.editor.getModel(uri);
  if (existing) return existing;

  const model = monaco.editor.createModel(draft.getState().source, language, uri);
  model.updateOptions({ tabSize: 2 });
  if (language === "typescript") {
    colorEmbeddedQueries(model);
    checkTypesIfKnown(model);
  }
  tieToDraft(model, draft);
  return model;
}
