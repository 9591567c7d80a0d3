import { repeatsEvents, type GroupPlan, type JobPlan, type PlanNode } from "../plan/plan.ts";
import type { Table } from "../state/table.ts";
import { ExpiryGate } from "../transactions/expiry-gate.ts";
import type { Feeds } from "./bind-inputs.ts";
import type { Invocations } from "./invocations.ts";
import type { Operator } from "./operator.ts";
import { siblingNumbering } from "./operators/event-loop.ts";
import { prepareMemberInput } from "./operators/member-input.ts";
import { SinkOperator } from "./operators/sink-operator.ts";
import { StatelessOperator } from "./operators/stateless-operator.ts";
import { TicksOperator } from "./operators/ticks-operator.ts";
import { TransactOperator } from "./operators/transact-operator.ts";
import { UnionOperator } from "./operators/union-operator.ts";
import { Port, Queue, type QueueOptions } from "./queue.ts";
import type { RunContext } from "./run-context.ts";
import type { Feed } from "./sources/feed.ts";
import { SourceOperator } from "./sources/source-operator.ts";

/** Makes a plan's operators and joins them with queues. They come back in order from the sources to the sink. */
export function wireOperators(
  context: RunContext,
  plan: JobPlan,
  tables: readonly Table[],
  feeds: Feeds,
  invocations: Invocations,
): Operator[] {
  const ports = new Map(plan.nodes.map((node) => [node, new Port()]));
  const portOf = (node: PlanNode): Port => ports.get(node) as Port;
  const listen = (node: PlanNode, options: Omit<QueueOptions, "capacity"> = {}): Queue => {
    const queue = new Queue(node.fields, { ...options, capacity: () => context.settings.batchSize });
    portOf(node).queues.push(queue);
    return queue;
  };
  const sources: PlanNode[] = plan.nodes.filter(({ kind }) => kind === "source" || kind === "ticks");
  const expiries = plan.nodes.filter((node) => node.kind === "expired");

  const transactOperator = (group: GroupPlan): Operator => {
    const tableOf = (table: GroupPlan["tables"][number]): Table => tables[plan.tables.indexOf(table)];
    const { members } = group;
    const ownNodes = members.flatMap(({ node, expired }) => [node, expired]).filter((node) => node !== null);
    return new TransactOperator(context, {
      index: plan.groups.indexOf(group),
      plan: group,
      tables: group.tables.map(tableOf),
      gates: members.flatMap((member) =>
        member.expired
          ? [new ExpiryGate(tableOf(member.expired.table), member, expiries.indexOf(member.expired) - expiries.length)]
          : [],
      ),
      queues: members.flatMap((member) =>
        member.node && !member.expired
          ? [listen(member.node.inputs[0], { prepare: prepareMemberInput(context, member) })]
          : [],
      ),
      ports: new Map(ownNodes.map((node) => [node, portOf(node)])),
    });
  };

  const operators = plan.nodes.flatMap((node, number): Operator[] => {
    switch (node.kind) {
      case "source":
        return [new SourceOperator(context, node, sources.indexOf(node), feeds.get(node) as Feed, portOf(node))];
      case "ticks":
        return [new TicksOperator(context, node, sources.indexOf(node), portOf(node))];
      case "union":
        return [
          new UnionOperator(
            context,
            node,
            node.inputs.map((input) => listen(input)),
            portOf(node),
          ),
        ];
      case "transact":
      case "expired":
        // A group takes the place of its last member.
        return plan.groups
          .filter(({ members }) => node === (members.at(-1)?.node ?? members.at(-1)?.expired))
          .map(transactOperator);
      case "invoke":
        return [invocations.operator(node, (options) => listen(node.inputs[0], options), portOf(node))];
      case "output":
        return [];
      default: {
        const input = listen(node.inputs[0], {
          prepare: repeatsEvents(node.inputs[0]) ? siblingNumbering() : undefined,
        });
        return [new StatelessOperator(context, node, number, input, portOf(node))];
      }
    }
  });
  const outputs = plan.nodes.filter((node) => node.kind === "output");
  const sinkInputs = outputs.map(({ inputs }) => listen(inputs[0], { waitsForInstants: outputs.length > 1 }));
  return [...operators, new SinkOperator(context, outputs, sinkInputs)];
}
