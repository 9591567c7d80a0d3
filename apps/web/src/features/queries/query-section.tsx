import { Box } from "@mantine/core";
import type { RunDetail } from "millrace/router";
import type { ReactNode } from "react";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { endsOf, planWith } from "../topology/plan-parts.ts";
import { useFlow } from "../topology/use-flow.ts";
import { usePlanChoice } from "../topology/use-plan-choice.ts";
import { OperatorTable } from "./operator-table.tsx";
import { QueryList } from "./query-list.tsx";
import { useQueryState } from "./use-query-state.ts";

export function QuerySection({ run }: { run: RunDetail }): ReactNode {
  const [{ plan, node }, choose] = usePlanChoice();
  const { data, error } = useQueryState(run);
  const flow = useFlow(run).data?.flow;
  if (!data || !run.description) return <ErrorAlert title="The queries could not be loaded" error={error} />;
  const { topology } = run.description;
  const flows = new Map(flow?.nodes.map((each) => [each.id, each]));
  const rates = new Map(endsOf(topology).map(({ id, label }) => [label, flows.get(id)?.outPerSecond ?? null]));
  const focus = data.queries.find(({ name }) => name === plan)?.name ?? null;
  return (
    <Box className="with-sidebar">
      <OperatorTable
        operators={data.operators.map((operator) => ({ ...operator, flow: flows.get(operator.id) }))}
        focus={focus}
        bottleneckIds={flow?.bottleneck?.nodeIds ?? []}
        chosenId={node}
        onChoose={(id) => choose({ node: id, plan: planWith(topology, id, plan) })}
      />
      <QueryList
        run={run}
        queries={data.queries}
        rates={rates}
        focus={focus}
        onFocus={(name) => choose({ plan: name, node: null })}
      />
    </Box>
  );
}
