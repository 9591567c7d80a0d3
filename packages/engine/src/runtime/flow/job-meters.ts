import { nodePaths } from "../../plan/node-paths.ts";
import { isDeclaredTable, type GroupPlan, type PlanNode } from "../../plan/plan.ts";
import type { Table } from "../../state/table.ts";
import { nodeIdOf, tableIdOf } from "../description/describe-topology.ts";
import { TransactOperator } from "../operators/transact-operator.ts";
import { SourceOperator } from "../sources/source-operator.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { queueCounts, type Meter } from "./meter.ts";
import type { StepClock } from "./step-clock.ts";
import { TimeShares } from "./time-shares.ts";

/** The meters of a job's own operators and tables, but for its outputs. */
export function jobMeters(wiring: Wiring, steps: StepClock): Meter[] {
  const { plan, tables } = wiring;
  const paths = nodePaths(plan);
  const groupTimes = new Map(plan.groups.flatMap((group) => timesOfGroup(wiring, steps, group)));
  const timeOf = (node: PlanNode): (() => number) | null => {
    const operators = wiring.operatorsOf(node);
    const own = (): number => operators.reduce((sum, each) => sum + steps.busyMsOf(each), 0);
    return groupTimes.get(node) ?? (operators.length > 0 ? own : null);
  };
  return [
    ...plan.nodes
      .filter(({ kind }) => kind !== "output")
      .map((node) => ({ ...nodeMeter(wiring, node, timeOf(node)), storedAs: paths.get(node) })),
    ...tables.map((table) => tableMeter(tableIdOf(plan, table.plan), table)),
  ];
}

function nodeMeter(wiring: Wiring, node: PlanNode, busyMs: (() => number) | null): Meter {
  const [port, queues] = [wiring.portOf(node), wiring.queuesOf(node)];
  const source = wiring.operatorsOf(node).find((operator) => operator instanceof SourceOperator);
  const table = wiring.declaredTables.find((each) => each.node === node);
  const isLoaded = node.kind === "source" && isDeclaredTable(node) && !source;
  return {
    id: nodeIdOf(wiring.plan, node),
    setsTime: source !== undefined || node.kind === "invoke",
    counts: () => ({
      ...(table && { stateRows: table.rowCount, stateBytes: table.sizeBytes }),
      ...(!isLoaded && { rowsOut: port.emittedRows, watermark: port.frontier.time }),
      ...(queues.length > 0 && { rowsIn: queues.reduce((sum, { takenRows }) => sum + takenRows, 0) }),
      ...(busyMs && { busyMs: busyMs() }),
      ...(source ? { queuedRows: source.status.waiting, delayMs: source.delayMs } : queueCounts(queues)),
    }),
    isBlocked: () => !port.isClosed && !port.hasRoom,
    ...(node.kind === "invoke" && {
      // Between rounds it has started every call that it may.
      isWaiting: () => queues[0].length > 0 && port.hasRoom,
      isFull: () => !queues[0].hasRoom,
    }),
  };
}

/** Transact operators that share tables run as one, whose time is divided by what each one's transactions cost. */
function timesOfGroup(wiring: Wiring, steps: StepClock, { members }: GroupPlan): [PlanNode, () => number][] {
  const nodes = members.flatMap(({ node, expired }): PlanNode[] => [node, expired].filter((each) => each !== null));
  const [operator] = nodes.flatMap(wiring.operatorsOf).filter((each) => each instanceof TransactOperator);
  const shares = new TimeShares<PlanNode | null>();
  const busyMsOf = (node: PlanNode): number => {
    const busyMs = steps.busyMsOf(operator);
    shares.shareOut(
      busyMs,
      members.map((member, at) => [member.node ?? member.expired, operator.costs?.estimatedMs[at] ?? busyMs]),
    );
    return shares.busyMsOf(node);
  };
  return nodes.map((node) => [node, () => busyMsOf(node)]);
}

function tableMeter(id: string, table: Table): Meter {
  return { id, counts: () => ({ stateRows: table.size, stateBytes: table.sizeBytes }) };
}
