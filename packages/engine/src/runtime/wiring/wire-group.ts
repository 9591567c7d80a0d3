import type { GroupPlan, JobPlan, Member, PlanNode, TablePlan } from "../../plan/plan.ts";
import type { Table } from "../../state/table.ts";
import { ExpiryGate } from "../../transactions/expiry-gate.ts";
import type { Marking } from "../marked-queue.ts";
import { Duplicates } from "../operators/duplicates.ts";
import { Siblings } from "../operators/siblings.ts";
import { TransactOperator } from "../operators/transact-operator.ts";
import type { Port } from "../port.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";

/** The rest of the job, as a group of transact operators is joined to it. */
export interface GroupSurroundings {
  readonly plan: JobPlan;
  readonly tables: readonly Table[];
  readonly portOf: (node: PlanNode) => Port;
  readonly sourceNumberOf: (node: PlanNode) => number;
  readonly markedInputOf: (consumer: PlanNode, markings: Readonly<Record<string, Marking | null>>) => Queue;
}

export function wireGroup(context: RunContext, group: GroupPlan, job: GroupSurroundings): TransactOperator {
  const { durability, clock } = context;
  const { members } = group;
  const tableOf = (table: TablePlan): Table => job.tables[job.plan.tables.indexOf(table)];
  const gatesOf = (member: Member): ExpiryGate[] => {
    const { expired } = member;
    if (!expired) return [];
    const gate = new ExpiryGate(tableOf(expired.table), member, job.sourceNumberOf(expired), clock.resumedAt + 1);
    durability.keep(`expired:${expired.name}`, gate);
    return [gate];
  };
  const queuesOf = (member: Member): Queue[] => {
    const { node, expired, numbered } = member;
    if (!node || expired) return [];
    const duplicates = node.dedupe && new Duplicates(context, member, node.dedupe);
    return [job.markedInputOf(node, { siblings: numbered ? new Siblings() : null, duplicates })];
  };
  const ownNodes = members.flatMap(({ node, expired }) => [node, expired]).filter((node) => node !== null);
  const operator = new TransactOperator(context, {
    index: job.plan.groups.indexOf(group),
    plan: group,
    tables: group.tables.map(tableOf),
    gates: members.flatMap(gatesOf),
    queues: members.flatMap(queuesOf),
    ports: new Map(ownNodes.map((node) => [node, job.portOf(node)])),
  });
  // Under each table's name, since an edit may join or split groups.
  for (const { name } of group.tables) durability.keep(`transactions:${name}`, operator.progress);
  return operator;
}
