import type { ReactElement, ReactNode } from "react";
import type { CodeProblem } from "../../common/diagnostic-list.tsx";
import { TestsTab } from "../test-cases/tests-tab.tsx";
import { TabbedPanel, type PanelTab } from "./tabbed-panel.tsx";

interface LowerPanelProps {
  tab: string;
  onTab: (id: string) => void;
  problems: CodeProblem[];
  problemsTab: ReactNode;
  previewTab: ReactNode;
}

/** The tabs under the code. */
export function LowerPanel({ tab, onTab, problems, problemsTab, previewTab }: LowerPanelProps): ReactElement {
  const tabs: PanelTab[] = [
    {
      id: "problems",
      label: "Problems",
      count: problems.length,
      countColor: problems.every(({ isWarning }) => isWarning) ? "gray" : "red",
      content: problemsTab,
    },
    { id: "preview", label: "Preview", content: previewTab },
    { id: "tests", label: "Tests", content: <TestsTab /> },
  ];
  return <TabbedPanel label="Results" tabs={tabs} chosen={tab} onChoose={onTab} />;
}
