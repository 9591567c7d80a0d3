import { nodePaths } from "../../plan/node-paths.ts";
import { isLoadedTable, repeatsEvents, type JobPlan, type PlanNode } from "../../plan/plan.ts";
import { invokeBefore } from "../../plan/unordered.ts";
import type { Table } from "../../state/table.ts";
import type { Invocations } from "../calls/invocations.ts";
import { MarkedQueue } from "../marked-queue.ts";
import type { Operator } from "../operator.ts";
import { Siblings } from "../operators/siblings.ts";
import { SinkOperator } from "../operators/sink-operator.ts";
import { StatelessOperator } from "../operators/stateless-operator.ts";
import { TicksOperator } from "../operators/ticks-operator.ts";
import { UnionOperator } from "../operators/union-operator.ts";
import { Port } from "../port.ts";
import type { DeclaredTable } from "../queries/declared-table.ts";
import { Queue, type QueueOptions } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import type { Feed } from "../sources/feeds/feed.ts";
import { inPieces } from "../sources/feeds/in-pieces.ts";
import { SourceOperator } from "../sources/source-operator.ts";
import type { Feeds } from "./bind-inputs.ts";
import { SOURCE_NUMBERS_PART, SourceNumbers } from "./source-numbers.ts";
import { wireGroup, type GroupSurroundings } from "./wire-group.ts";

/** A job's operators, and the places where queries can be joined to them. */
export interface Wiring {
  /** In order from the sources to the sink. */
  readonly operators: Operator[];
  readonly sink: SinkOperator;
  readonly plan: JobPlan;
  readonly tables: readonly Table[];
  readonly declaredTables: readonly DeclaredTable[];
  portOf(node: PlanNode): Port;
  /** The queues that it reads, and the operators that were made for it. */
  readonly queuesOf: (node: PlanNode) => Queue[];
  readonly operatorsOf: (node: PlanNode) => Operator[];
  /** The place of a source or query among those whose events can tie. */
  sourceNumberOf(node: PlanNode): number;
}

/** Makes a plan's operators, except for those of its queries, and joins them with queues. */
export function wireOperators(
  context: RunContext,
  plan: JobPlan,
  { tables, declaredTables }: Pick<Wiring, "tables" | "declaredTables">,
  feeds: Feeds,
  invocations: Invocations,
): Wiring {
  const ports = new Map(plan.nodes.map((node) => [node, new Port()]));
  const portOf = (node: PlanNode): Port => ports.get(node) as Port;
  // A query answers only once an instant is whole, and whatever is merged with its rows must wait as long.
  const hasQueries = plan.nodes.some(({ kind }) => kind === "query");
  const hasCalls = plan.nodes.some(({ kind }) => kind === "invoke");
  const listen = (node: PlanNode, options: Partial<QueueOptions> = {}): Queue => {
    const queue = new Queue(node.fields, {
      capacity: () => context.settings.batchSize,
      ...options,
      ...(context.deployment.isDraining && { capacity: () => Infinity }),
      waitsForInstants: hasQueries || options.waitsForInstants,
    });
    portOf(node).queues.push(queue);
    return queue;
  };
  const queues = new Map(plan.nodes.map((node): [PlanNode, Queue[]] => [node, []]));
  const queuesOf = (node: PlanNode): Queue[] => queues.get(node) as Queue[];
  const { durability } = context;
  const paths = nodePaths(plan);
  /** A queue is stored under the name of its consumer. */
  const inputOf = (consumer: PlanNode, options?: Partial<QueueOptions>, place = 0): Queue => {
    const queue = listen(consumer.inputs[place] ?? consumer, options);
    durability.keep(`queue:${paths.get(consumer)}${place > 0 ? `:${place + 1}` : ""}`, queue);
    queuesOf(consumer).push(queue);
    return queue;
  };
  const markedInputOf: GroupSurroundings["markedInputOf"] = (consumer, markings) => {
    const marked = new MarkedQueue(markings, (options) => listen(consumer.inputs[0], options));
    durability.keep(`queue:${paths.get(consumer)}`, marked);
    queuesOf(consumer).push(marked.queue);
    return marked.queue;
  };
  const sourceNumbers = new SourceNumbers(paths);
  durability.keep(SOURCE_NUMBERS_PART, sourceNumbers);
  const sourceNumberOf = sourceNumbers.of;

  const made = plan.nodes.map((node, number): Operator[] => {
    switch (node.kind) {
      case "source": {
        if (isLoadedTable(node)) return [];
        const feed = feeds.get(node) as Feed;
        const source = new SourceOperator(
          context,
          node,
          sourceNumberOf(node),
          hasCalls ? inPieces(feed) : feed,
          portOf(node),
        );
        const table = declaredTables.find((each) => each.node === node);
        if (table) table.updates = inputOf(node);
        return table ? [source, table] : [source];
      }
      case "ticks": {
        const ticks = new TicksOperator(context, node, sourceNumberOf(node), portOf(node));
        durability.keep(paths.get(node) as string, ticks);
        return [ticks];
      }
      case "union":
        return [
          new UnionOperator(
            context,
            node,
            node.inputs.map((_, place) => inputOf(node, {}, place)),
            portOf(node),
          ),
        ];
      case "transact":
      case "expired":
        // A group takes the place of its last member.
        return plan.groups
          .filter(({ members }) => node === (members.at(-1)?.node ?? members.at(-1)?.expired))
          .map((group) => wireGroup(context, group, { plan, tables, portOf, sourceNumberOf, markedInputOf }));
      case "invoke":
        return [invocations.operator(node, (options) => inputOf(node, options), portOf(node))];
      case "query":
      case "output":
        return [];
      default: {
        const input = markedInputOf(node, { siblings: repeatsEvents(node.inputs[0]) ? new Siblings() : null });
        return [new StatelessOperator(context, node, { number, path: paths.get(node) as string }, input, portOf(node))];
      }
    }
  });
  const outputs = plan.nodes.filter((node) => node.kind === "output");
  const sink = new SinkOperator(context);
  for (const output of outputs)
    sink.add(output, inputOf(output, { waitsForInstants: outputs.length > 1 }), invokeBefore(output) !== undefined);
  for (const [node, port] of ports) {
    durability.keep(`port:${paths.get(node)}`, port);
    port.align();
  }
  const operatorsOf = (node: PlanNode): Operator[] => made[plan.nodes.indexOf(node)];
  const operators = [...made.flat(), sink];
  return { operators, sink, plan, tables, declaredTables, portOf, queuesOf, operatorsOf, sourceNumberOf };
}
