import type { CheckResult } from "millrace/router";
import { useEffect, useMemo, useState } from "react";
import type { CodeProblem } from "../../common/diagnostic-list.tsx";
import { markProblems, ownProblems } from "./markers.ts";
import { monaco } from "./monaco.ts";

/**
 * Joins the editor's own findings, which come at once, with the server's, which also cover building the job. The
 * server's are marked in the text on lines where the editor found nothing as grave. Errors come before warnings.
 */
export function useDiagnostics(model: monaco.editor.ITextModel, check: CheckResult | undefined): CodeProblem[] {
  const [fromEditor, setFromEditor] = useState(() => ownProblems(model));

  useEffect(() => {
    const update = (): void => {
      const next = ownProblems(model);
      setFromEditor((previous) => (JSON.stringify(previous) === JSON.stringify(next) ? previous : next));
    };
    const listener = monaco.editor.onDidChangeMarkers(update);
    update();
    return () => listener.dispose();
  }, [model]);

  const extra = useMemo(() => {
    const isKnown = ({ location, isWarning }: CodeProblem): boolean =>
      fromEditor.some((own) => own.location?.line === location?.line && (isWarning || !own.isWarning));
    const warnings = check?.description?.warnings.map((warning) => ({ ...warning, isWarning: true })) ?? [];
    return [...(check?.diagnostics ?? []), ...warnings].filter((problem) => !isKnown(problem));
  }, [fromEditor, check]);
  useEffect(() => markProblems(model, extra), [model, extra]);

  const problems: CodeProblem[] = [...fromEditor, ...extra];
  return problems.sort(
    (a, b) =>
      Number(a.isWarning ?? false) - Number(b.isWarning ?? false) || (a.location?.line ?? 0) - (b.location?.line ?? 0),
  );
}
