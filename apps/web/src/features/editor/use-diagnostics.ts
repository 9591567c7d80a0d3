import type { Diagnostic } from "@millrace/shared";
import { useEffect, useMemo, useState } from "react";
import { monaco } from "./monaco.ts";

function editorErrors(model: monaco.editor.ITextModel): Diagnostic[] {
  return monaco.editor
    .getModelMarkers({ resource: model.uri, owner: "typescript" })
    .filter(({ severity }) => severity === monaco.MarkerSeverity.Error)
    .map(({ message, startLineNumber, startColumn }) => ({
      message,
      location: { file: "job.ts", line: startLineNumber, column: startColumn },
    }));
}

function toMarkers(model: monaco.editor.ITextModel, diagnostics: Diagnostic[]): monaco.editor.IMarkerData[] {
  return diagnostics.flatMap(({ message, location }) => {
    if (!location) return [];
    const start = model.validatePosition({ lineNumber: location.line, column: location.column });
    const endColumn = model.getWordAtPosition(start)?.endColumn ?? model.getLineMaxColumn(start.lineNumber);
    return {
      message,
      severity: monaco.MarkerSeverity.Error,
      startLineNumber: start.lineNumber,
      startColumn: start.column,
      endLineNumber: start.lineNumber,
      endColumn,
    };
  });
}

/**
 * Joins the editor's own type errors, which come at once, with the server's, which also cover building the job. The
 * server's are marked in the text on lines that the editor found nothing on.
 */
export function useDiagnostics(model: monaco.editor.ITextModel, fromServer: Diagnostic[] | undefined): Diagnostic[] {
  const [fromEditor, setFromEditor] = useState(() => editorErrors(model));

  useEffect(() => {
    const listener = monaco.editor.onDidChangeMarkers(() => {
      const next = editorErrors(model);
      setFromEditor((previous) => (JSON.stringify(previous) === JSON.stringify(next) ? previous : next));
    });
    return () => listener.dispose();
  }, [model]);

  const extra = useMemo(() => {
    const lines = new Set(fromEditor.map(({ location }) => location?.line));
    return fromServer?.filter(({ location }) => !lines.has(location?.line)) ?? [];
  }, [fromEditor, fromServer]);
  useEffect(() => monaco.editor.setModelMarkers(model, "millrace", toMarkers(model, extra)), [model, extra]);

  return [...fromEditor, ...extra].sort((a, b) => (a.location?.line ?? 0) - (b.location?.line ?? 0));
}
