import { compileScript, messageWithSuggestion, optimize, warningsOf, type CqlDiagnostic } from "@millrace/shared/cql";
import type { CodeProblem } from "../../common/diagnostic-list.tsx";
import { hostJobs } from "./language/cql-providers.ts";
import { syntaxErrorsIn } from "./language/embedded-queries.ts";
import { markProblems } from "./markers.ts";
import type { monaco } from "./monaco.ts";

const CHECK_DELAY_MS = 200;

function findingsIn(model: monaco.editor.ITextModel): Record<"errors" | "warnings", readonly CqlDiagnostic[]> {
  if (model.getLanguageId() === "typescript") return { errors: syntaxErrorsIn(model.getValue()), warnings: [] };
  const sources = hostJobs.get(model)?.queryable ?? [];
  const { errors, queries } = compileScript(model.getValue(), { sources, views: [] });
  return { errors, warnings: errors.length > 0 ? [] : warningsOf(optimize(queries)) };
}

function check(model: monaco.editor.ITextModel): void {
  const toProblem = (diagnostic: CqlDiagnostic, isWarning: boolean): CodeProblem => {
    const { at } = diagnostic;
    const [start, end] = [model.getPositionAt(at.from), model.getPositionAt(at.to)];
    return {
      message: messageWithSuggestion(diagnostic),
      isWarning,
      location: { file: model.uri.path, line: start.lineNumber, column: start.column },
      end: { line: end.lineNumber, column: end.column },
    };
  };
  const { errors, warnings } = findingsIn(model);
  const problems = [
    ...errors.map((error) => toProblem(error, false)),
    ...warnings.map((each) => toProblem(each, true)),
  ];
  markProblems(model, problems, "cql");
}

/** Marks the faults of a CQL text, or of a TypeScript job's queries, as they are typed. Returns how to stop. */
export function checkAsTyped(model: monaco.editor.ITextModel): () => void {
  let timer = setTimeout(check, 0, model);
  const listener = model.onDidChangeContent(() => {
    clearTimeout(timer);
    timer = setTimeout(check, CHECK_DELAY_MS, model);
  });
  return () => {
    clearTimeout(timer);
    listener.dispose();
  };
}
