import type { JobDescription } from "@millrace/shared";
import * as monaco from "monaco-editor/editor";
import { completeCql } from "./cql-completion.ts";
import { callInCql, hoverInCql } from "./cql-help.ts";
import type { Surroundings } from "./cql-names.ts";
import type { Suggestion } from "./cql-suggestions.ts";
import { embeddedQueriesOf } from "./embedded-queries.ts";

type Model = monaco.editor.ITextModel;

const { CompletionItemKind: Kind, CompletionItemInsertTextRule: Rule } = monaco.languages;
const KINDS: Record<Suggestion["kind"], monaco.languages.CompletionItemKind> = {
  column: Kind.Field,
  relation: Kind.Class,
  function: Kind.Function,
  keyword: Kind.Keyword,
  type: Kind.TypeParameter,
  form: Kind.Snippet,
  parameter: Kind.Variable,
};

/** The job that a model's CQL runs within: a TypeScript job as it last built, or the run that a query is added to. */
export const hostJobs = new WeakMap<Model, JobDescription>();

interface CqlPlace {
  text: string;
  /** Of the cursor in the text, and of the text in the model. */
  offset: number;
  start: number;
  quote: string | null;
  surroundings(): Surroundings;
}

function placeAt(model: Model, position: monaco.Position): CqlPlace | null {
  const offset = model.getOffsetAt(position);
  const host = hostJobs.get(model) ?? null;
  if (model.getLanguageId() === "cql") {
    const surroundings = (): Surroundings => ({ readable: host?.queryable ?? [], parameters: [] });
    return { text: model.getValue(), offset, start: 0, quote: null, surroundings };
  }
  const query = embeddedQueriesOf(model.getValue()).find(({ from, to }) => from <= offset && offset <= to);
  if (!query) return null;
  const { text, from: start, quote } = query;
  return { text, offset: offset - start, start, quote, surroundings: () => query.surroundingsIn(host) };
}

function rangeOf(model: Model, { start }: CqlPlace, { from, to }: { from: number; to: number }): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start + from), model.getPositionAt(start + to));
}

/** A name of the user's must not end the string that it is put into. */
function escapeFor(quote: string | null, text: string): string {
  return quote === null
    ? text
    : text.replace(/[\\"'`]|\$(?=\{)/g, (char) => (char === quote || /[\\$]/.test(char) ? `\\${char}` : char));
}

function complete(model: Model, position: monaco.Position): monaco.languages.CompletionList | null {
  const place = placeAt(model, position);
  if (!place) return null;
  const { suggestions, ...span } = completeCql(place.text, place.offset, place.surroundings());
  const replace = rangeOf(model, place, span);
  const isQuoted = place.text[span.from] === '"';
  // The closing quote, which the editor has added, is replaced too.
  const range = isQuoted ? replace : { replace, insert: replace.setEndPosition(position.lineNumber, position.column) };
  const offered = suggestions.filter(({ label }) => place.quote === null || !label.startsWith("CREATE"));
  return {
    suggestions: offered.map(({ kind, label, insert, detail, description }, at) => {
      const isSnippet = kind === "form" || kind === "function";
      return {
        label: { label, description: detail },
        kind: KINDS[kind],
        documentation: description && { value: description },
        insertText: isSnippet ? insert : escapeFor(place.quote, insert),
        insertTextRules: isSnippet ? Rule.InsertAsSnippet : undefined,
        filterText: isQuoted ? `"${label}` : label,
        sortText: String(at).padStart(5, "0"),
        range,
        command: kind === "function" ? { id: "editor.action.triggerParameterHints", title: "" } : undefined,
      };
    }),
  };
}

/** Completion and hovers for CQL, by itself or in a TypeScript job's queries. */
export function registerCqlProviders(): void {
  const languages = ["cql", "typescript"];
  monaco.languages.registerCompletionItemProvider(languages, {
    triggerCharacters: [".", "[", ":"],
    provideCompletionItems: complete,
  });
  monaco.languages.registerHoverProvider(languages, {
    provideHover(model, position) {
      const place = placeAt(model, position);
      const hover = place && hoverInCql(place.text, place.offset, place.surroundings());
      if (!hover) return null;
      // On one line, a name can't close the fence.
      const code = `\`\`\`cql\n${hover.code.replace(/\s+/g, " ")}\n\`\`\``;
      return { range: rangeOf(model, place, hover), contents: [{ value: code }, { value: hover.description }] };
    },
  });
}

export function registerCqlSignatures(language: string): void {
  monaco.languages.registerSignatureHelpProvider(language, {
    signatureHelpTriggerCharacters: ["(", ","],
    provideSignatureHelp(model, position) {
      const place = placeAt(model, position);
      if (!place) return null;
      const call = callInCql(place.text, place.offset);
      const signatures = (call ? [call] : []).map(({ called, parameters }) => ({
        label: called.signature,
        documentation: { value: called.description },
        parameters: parameters.map((label) => ({ label })),
      }));
      return { value: { signatures, activeSignature: 0, activeParameter: call?.active ?? 0 }, dispose() {} };
    },
  });
}
