import { KEYWORDS } from "@millrace/shared/cql";
import * as monaco from "monaco-editor/editor";
import { cqlFunction } from "./cql-functions.ts";
import { is, tokensOf, type Token } from "./cql-tokens.ts";
import { embeddedQueriesOf } from "./embedded-queries.ts";

const WORDS = new Set(KEYWORDS.map((word) => word.toLowerCase()));

/** Text keeps the color of the string that it is in. */
function colorOf(tokens: readonly Token[], at: number): string | null {
  const { kind, text } = tokens[at];
  if (kind === "text") return null;
  if (kind === "comment" || kind === "number") return kind;
  if (kind !== "word" || is(tokens[at - 1], ".")) return "plain";
  if (is(tokens[at + 1], "(") && cqlFunction(text)) return "function";
  return WORDS.has(text.toLowerCase()) ? "keyword" : "plain";
}

/** Colors the CQL in a TypeScript job's queries, for as long as the model lasts. */
export function colorEmbeddedQueries(model: monaco.editor.ITextModel): void {
  let ids: string[] = [];
  function update(): void {
    const source = model.getValue();
    const decorations = embeddedQueriesOf(source).flatMap(({ text, from: start }) =>
      tokensOf(text).flatMap(({ from, to }, at, tokens) => {
        const color = source[start + from] === "$" ? null : colorOf(tokens, at);
        const range = monaco.Range.fromPositions(model.getPositionAt(start + from), model.getPositionAt(start + to));
        return color ? { range, options: { inlineClassName: `cql-${color}` } } : [];
      }),
    );
    ids = model.deltaDecorations(ids, decorations);
  }
  update();
  model.onDidChangeContent(update);
}
