import { compileScript, optimize, warningsOf, type CqlDiagnostic } from "@millrace/shared/cql";
import type { CodeProblem } from "../../common/diagnostic-list.tsx";
import { markProblems } from "./markers.ts";
import type { monaco } from "./monaco.ts";

const CHECK_DELAY_MS = 200;

function check(model: monaco.editor.ITextModel): void {
  const toProblem = ({ message, suggestion, at }: CqlDiagnostic, isWarning: boolean): CodeProblem => {
    const [start, end] = [model.getPositionAt(at.from), model.getPositionAt(at.to)];
    return {
      message: suggestion ? `${message}${/[.?]$/.test(message) ? "" : "."} ${suggestion}` : message,
      isWarning,
      location: { file: model.uri.path, line: start.lineNumber, column: start.column },
      end: { line: end.lineNumber, column: end.column },
    };
  };
  const { errors, queries } = compileScript(model.getValue());
  const warnings = errors.length > 0 ? [] : warningsOf(optimize(queries));
  const problems = [
    ...errors.map((error) => toProblem(error, false)),
    ...warnings.map((each) => toProblem(each, true)),
  ];
  markProblems(model, problems, "cql");
}

/** Marks a CQL job's errors and warnings as it is typed, with the compiler that the engine uses. Returns how to stop. */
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
