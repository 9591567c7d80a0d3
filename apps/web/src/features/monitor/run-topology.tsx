import { sinkNodeId, type JobDescription, type TopologyNode } from "@millrace/shared";
import type { RunDetail } from "millrace/router";
import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import { isActive } from "../../api/live.ts";
import { EmptyState } from "../../common/empty-state.tsx";
import { Panel } from "../../common/panel.tsx";
import { useQueryState } from "../queries/use-query-state.ts";
import type { Caption } from "../topology/node-box.tsx";
import { NodeDetails } from "../topology/node-details.tsx";
import { captionOf } from "../topology/node-figures.ts";
import { isTooLarge, planWith, withSinks } from "../topology/plan-parts.ts";
import { TopologyPanel } from "../topology/topology-panel.tsx";
import { useFlow } from "../topology/use-flow.ts";
import { usePlanChoice } from "../topology/use-plan-choice.ts";
import { VerdictLine } from "../topology/verdict-line.tsx";
import { verdictOf } from "../topology/verdict.ts";

/** Why a source or sink is failing. */
function troubleOf(run: RunDetail, { id, kind, label }: TopologyNode): string | undefined {
  if (!run.health || !isActive(run)) return undefined;
  const { sources, sinks } = run.health;
  if (kind === "source") return sources.find(({ stream }) => stream === label)?.trouble ?? undefined;
  return sinks.find(({ name, state }) => sinkNodeId(name) === id && state === "retrying")?.lastError?.message;
}

function LiveTopology({ run, description }: { run: RunDetail; description: JobDescription }): ReactElement {
  const [{ plan, node: chosenId }, choose] = usePlanChoice();
  const flow = useFlow(run).data?.flow;
  const { operators = [], queries = [] } = useQueryState(run).data ?? {};
  const frameRef = useRef<HTMLDivElement>(null);
  const sinks = JSON.stringify(run.health?.sinks.map(({ name, output }) => ({ name, output })) ?? []);
  const topology = useMemo(
    () => withSinks(description.topology, JSON.parse(sinks) as Parameters<typeof withSinks>[1]),
    [description.topology, sinks],
  );
  const flows = new Map(flow?.nodes.map((node) => [node.id, node]));
  const verdict = flow && verdictOf({ ...flow, isFinal: flow.isFinal || !isActive(run) }, topology.nodes);
  const isCulprit = (node: TopologyNode): boolean => verdict?.culprits.includes(node) ?? false;
  const chosen = topology.nodes.find(({ id }) => id === chosenId);

  const operator = operators.find(({ id }) => id === chosenId);
  // The operator table, far below, chooses nodes too.
  useEffect(() => void (chosenId !== null && frameRef.current?.scrollIntoView({ block: "nearest" })), [chosenId]);

  // A large plan opens at its busiest query, and then stays where it is.
  const [opening, setOpening] = useState<{ plan: string | null }>();
  if (flow && !opening) {
    const working = flow.nodes.filter(({ rowsIn }) => rowsIn !== null);
    const busiest = chosen ?? working.sort((a, b) => (b.busyShare ?? 0) - (a.busyShare ?? 0)).at(0);
    setOpening({ plan: busiest && isTooLarge(topology) ? planWith(topology, busiest.id, null) : null });
  }
  const focus = plan ?? opening?.plan ?? null;

  function open({ id }: TopologyNode): void {
    const wanted = planWith(topology, id, focus);
    choose({ node: id, ...(wanted !== focus && { plan: wanted }) });
  }

  function close(): void {
    document.querySelector<HTMLElement>('.topology-node[aria-pressed="true"]')?.focus();
    choose({ node: null });
  }

  function caption(node: TopologyNode): Caption {
    const alarm = isCulprit(node) ? "Bottleneck" : troubleOf(run, node) && "Failing";
    return { ...captionOf(node, flows.get(node.id)), alarm };
  }

  const details = chosen && (
    <NodeDetails
      run={run}
      node={chosen}
      flow={flows.get(chosen.id)}
      operator={operator}
      addedText={queries.find(({ name }) => name === (operator?.queries[0] ?? chosen.label))?.text ?? undefined}
      remark={troubleOf(run, chosen) ?? (isCulprit(chosen) ? verdict?.advice : undefined)}
      onClose={close}
    />
  );
  return (
    <div
      ref={frameRef}
      style={{ scrollMarginTop: "calc(var(--header-height) + 12px)" }}
      onKeyDown={({ key }: KeyboardEvent) => key === "Escape" && chosen && close()}
    >
      <TopologyPanel
        mah={400}
        topology={topology}
        note={flow?.isFinal ? "means over the run" : flow && !isActive(run) && "as last reported"}
        focus={focus}
        onFocus={(name) => choose({ plan: name, node: null })}
        chosenId={chosen?.id}
        onChoose={(node) => (node === chosen ? close() : open(node))}
        live={{ captionOf: caption, details, verdict: verdict && <VerdictLine verdict={verdict} onChoose={open} /> }}
      />
    </div>
  );
}

/** The job's graph with its figures. A click on a node opens all of them beside it. */
export function RunTopology({ run }: { run: RunDetail }): ReactElement {
  if (run.description) return <LiveTopology run={run} description={run.description} />;
  return (
    <Panel title="Topology">
      <EmptyState title={isActive(run) ? "Building the job…" : "The job was not built"} />
    </Panel>
  );
}
