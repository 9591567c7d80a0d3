import * as monaco from "monaco-editor/editor";
import { TypeScriptText } from "./typescript-text.ts";
import { plainText } from "./snippet.ts";
import { BUILD_SNIPPETS, JOB_SNIPPET } from "./typescript-snippets.ts";

/** Null for a text that doesn't parse, whose faults are listed anyway. */
async function format(source: string): Promise<string | null> {
  const [prettier, ...plugins] = await Promise.all([
    import("prettier/standalone"),
    import("prettier/plugins/babel"),
    import("prettier/plugins/estree"),
  ]);
  return prettier.format(source, { parser: "babel-ts", plugins, printWidth: 120 }).catch(() => null);
}

/** What TypeScript's own service lacks: snippets, and a formatter that also breaks lines. */
export function registerTypeScriptProviders(): void {
  monaco.languages.registerDocumentFormattingEditProvider("typescript", {
    async provideDocumentFormattingEdits(model) {
      const text = await format(model.getValue());
      return text === null ? [] : [{ range: model.getFullModelRange(), text }];
    },
  });
  monaco.languages.registerCompletionItemProvider("typescript", {
    provideCompletionItems(model, position) {
      const { startColumn, word } = model.getWordUntilPosition(position);
      const { code, literals } = new TypeScriptText(model.getValue());
      const start = model.getOffsetAt(position) - word.length;
      const isInCode = code.startsWith(word, start) && !literals.some(({ from, to }) => from <= start && start <= to);
      const startsStatement = /(^|[;}]|(=>|\))\s*\{)$/.test(code.slice(0, start).trimEnd().slice(-40));
      if (!isInCode || !startsStatement) return null;
      const snippets = code.includes("export default") ? BUILD_SNIPPETS : [JOB_SNIPPET];
      return {
        suggestions: snippets.map((snippet) => ({
          label: { label: snippet.label, description: snippet.description },
          kind: monaco.languages.CompletionItemKind.Snippet,
          documentation: { value: `\`\`\`typescript\n${plainText(snippet)}\n\`\`\`` },
          insertText: snippet.body,
          insertTextRules: monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet,
          sortText: "0",
          range: monaco.Range.fromPositions({ lineNumber: position.lineNumber, column: startColumn }, position),
        })),
      };
    },
  });
}
