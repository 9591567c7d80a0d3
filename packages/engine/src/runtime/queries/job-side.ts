import { ORDERS_PER_SOURCE } from "../../columns/batch.ts";
import { Port, Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { Wiring } from "../wire-operators.ts";
import type { JobSide } from "./operator-graph.ts";
import type { PlannedQueries } from "./planning/describe-queries.ts";
import { QueryNetwork } from "./query-network.ts";
import { tapPort, tapTable } from "./taps.ts";

/** Makes the operator that runs a job's queries, and puts it before the sink. */
export function createNetwork(context: RunContext, planned: PlannedQueries, wiring: Wiring): QueryNetwork {
  const network = new QueryNetwork(context, planned, jobSideOf(context, wiring));
  wiring.operators.splice(wiring.operators.indexOf(wiring.sink), 0, network);
  return network;
}

function jobSideOf(
  context: RunContext,
  { plan, tables, declaredTables, portOf, sourceNumberOf, sink }: Wiring,
): JobSide {
  const capacity = (): number => context.settings.batchSize;
  return {
    tap({ origin, fields }) {
      if ("kind" in origin) {
        const table = declaredTables.find(({ node }) => node === origin);
        return table
          ? tapPort(table.port, table.fields, capacity, table.present())
          : tapPort(portOf(origin), fields, capacity);
      }
      const member = plan.groups.find((group) => group.tables.includes(origin))?.members[0];
      const node = member?.node ?? member?.expired;
      return tapTable(tables[plan.tables.indexOf(origin)], node ? portOf(node) : null, fields, capacity);
    },
    destinationOf({ name, fields, node }) {
      if (node) return { port: portOf(node), firstOrder: sourceNumberOf(node) * ORDERS_PER_SOURCE };
      const port = new Port();
      port.queues.push(new Queue(fields, { capacity, waitsForInstants: true }));
      sink.add({ name, fields }, port.queues[0]);
      return { port, firstOrder: 0 };
    },
  };
}
