import { rewordTypeError } from "@millrace/shared/type-errors";
import type { CodeProblem } from "../../common/diagnostic-list.tsx";
import { monaco } from "./monaco.ts";

/** Underlines each problem in the text, in place of those that `owner` marked before. */
export function markProblems(model: monaco.editor.ITextModel, problems: CodeProblem[], owner = "millrace"): void {
  const markers = problems.flatMap(({ message, location, end, isWarning }) => {
    if (!location) return [];
    const start = model.validatePosition({ lineNumber: location.line, column: location.column });
    const wordEnd = model.getWordAtPosition(start)?.endColumn ?? model.getLineMaxColumn(start.lineNumber);
    return {
      message,
      severity: isWarning ? monaco.MarkerSeverity.Warning : monaco.MarkerSeverity.Error,
      startLineNumber: start.lineNumber,
      startColumn: start.column,
      endLineNumber: end?.line ?? start.lineNumber,
      endColumn: end?.column ?? wordEnd,
    };
  });
  monaco.editor.setModelMarkers(model, owner, markers);
}

/** What the editor has found by itself: TypeScript's errors, and CQL's errors and warnings. */
export function ownProblems(model: monaco.editor.ITextModel): CodeProblem[] {
  return monaco.editor
    .getModelMarkers({ resource: model.uri })
    .filter(
      ({ owner, severity }) => owner === "cql" || (owner === "typescript" && severity === monaco.MarkerSeverity.Error),
    )
    .map(({ message, severity, startLineNumber, startColumn }) => ({
      message: rewordTypeError(message),
      isWarning: severity === monaco.MarkerSeverity.Warning,
      location: { file: model.uri.path, line: startLineNumber, column: startColumn },
    }));
}
