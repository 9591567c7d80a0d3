import { ORDERS_PER_SOURCE } from "../../columns/batch.ts";
import type { RunContext } from "../run-context.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import type { Amendments } from "./amendments.ts";
import type { JobSide } from "./operator-graph.ts";
import type { PlannedQueries } from "./planning/describe-queries.ts";
import { QueryNetwork } from "./query-network.ts";
import { QueryOutputs } from "./query-outputs.ts";
import type { Resumption } from "./saving/restore-plan.ts";
import type { SavedOutput } from "./saving/saved-queries.ts";
import { tapPort, tapTable } from "./taps.ts";

/** Makes the operator that runs a job's queries, and puts it before the sink. */
export function createNetwork(
  context: RunContext,
  planned: PlannedQueries,
  wiring: Wiring,
  amendments: Amendments,
  resumed?: Resumption,
): QueryNetwork {
  const job = jobSideOf(context, wiring, resumed?.outputs ?? []);
  const network = new QueryNetwork(context, planned, job, amendments, resumed);
  wiring.operators.splice(wiring.operators.indexOf(wiring.sink), 0, network);
  return network;
}

function jobSideOf(
  context: RunContext,
  { plan, tables, declaredTables, portOf, sourceNumberOf, sink }: Wiring,
  savedOutputs: readonly SavedOutput[],
): JobSide {
  const capacity = (): number => context.settings.batchSize;
  const outputs = new QueryOutputs(sink, capacity, savedOutputs);
  return {
    outputs,
    tap({ origin, fields }, isResumed) {
      if ("kind" in origin) {
        const table = declaredTables.find(({ node }) => node === origin);
        return table
          ? tapPort(table.port, table.fields, capacity, isResumed ? undefined : table.present())
          : tapPort(portOf(origin), fields, capacity);
      }
      const member = plan.groups.find((group) => group.tables.includes(origin))?.members[0];
      const node = member?.node ?? member?.expired;
      return tapTable(tables[plan.tables.indexOf(origin)], node ? portOf(node) : null, fields, capacity, isResumed);
    },
    destinationOf({ name, fields, node }) {
      if (node) return { port: portOf(node), firstOrder: sourceNumberOf(node) * ORDERS_PER_SOURCE };
      return { port: outputs.portFor(name, fields), firstOrder: 0 };
    },
  };
}
