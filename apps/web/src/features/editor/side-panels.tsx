import { Box } from "@mantine/core";
import type { JobDescription, TopologyNode } from "@millrace/shared";
import type { ReactElement } from "react";
import { EmptyState } from "../../common/empty-state.tsx";
import { Loading } from "../../common/loading.tsx";
import { Panel } from "../../common/panel.tsx";
import { useJob } from "../jobs/job-context.ts";
import { TopologyPanel } from "../topology/topology-panel.tsx";
import { Outline } from "./outline.tsx";
import { ReferenceTab } from "./reference/reference-tab.tsx";
import { Split } from "./split.tsx";
import { TabbedPanel, type PanelTab } from "./tabbed-panel.tsx";
import { useTab } from "./use-tab.ts";

interface SidePanelsProps {
  /** The job as it last built. */
  description: JobDescription | null;
  isBroken: boolean;
  focus: string | null;
  onFocus: (name: string | null) => void;
  onChoose: (node: TopologyNode) => void;
}

function Explanation({ text }: { text: string }): ReactElement {
  return (
    <Box
      component="pre"
      role="region"
      aria-label="Query plan"
      tabIndex={0}
      className="scroll-area"
      m={0}
      p="sm"
      fz="xs"
    >
      {text}
    </Box>
  );
}

/** The topology, and under it what can be looked up. */
export function SidePanels({ description, isBroken, focus, onFocus, onChoose }: SidePanelsProps): ReactElement {
  const { job } = useJob();
  const [tab, setTab] = useTab("side", "streams");
  const unbuilt = isBroken ? (
    <EmptyState title="The job doesn't build">Fix its problems to see its streams, operators and tables.</EmptyState>
  ) : (
    <Loading />
  );
  const tabs: PanelTab[] = [
    {
      id: "streams",
      label: "Streams and tables",
      content: description ? <Outline description={description} language={job.language} jobId={job.id} /> : unbuilt,
    },
    { id: "reference", label: "Reference", content: <ReferenceTab language={job.language} /> },
    ...(description?.explanation
      ? [{ id: "plan", label: "Plan", content: <Explanation text={description.explanation} /> }]
      : []),
  ];

  return (
    <Split
      label="Height of the topology"
      orientation="vertical"
      firstPercent={50}
      roomyPercent={tab === "streams" ? undefined : 68}
    >
      {description ? (
        <TopologyPanel
          flex={1}
          note={isBroken && "as it last built"}
          topology={description.topology}
          focus={focus}
          onFocus={onFocus}
          onChoose={onChoose}
        />
      ) : (
        <Panel title="Topology" flex={1}>
          {unbuilt}
        </Panel>
      )}
      <TabbedPanel label="Look up" tabs={tabs} chosen={tab} onChoose={setTab} />
    </Split>
  );
}
