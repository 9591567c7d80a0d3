import { pickStamped, stampFrom } from "../../columns/batch.ts";
import { repeatsEvents, type StatelessNode } from "../../plan/plan.ts";
import { invokeBefore } from "../../plan/unordered.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../port.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import { watchedLoop, type WatchedLoop } from "../stuck-events/watched-loop.ts";
import { compileEventLoop } from "./event-loop.ts";

/** `map`, `filter` and `flatMap`. */
export class StatelessOperator implements Operator {
  private readonly loop: WatchedLoop;
  /** Calls' results may be out of order. A row that is left waiting then says nothing of the frontier, so none is. */
  private readonly takesAll: boolean;

  constructor(
    private readonly context: RunContext,
    private readonly node: StatelessNode,
    { number, path }: { number: number; path: string },
    private readonly input: Queue,
    private readonly output: Port,
  ) {
    this.takesAll = invokeBefore(node) !== undefined;
    const { fields } = node.inputs[0];
    const loop = compileEventLoop({
      kind: node.kind,
      name: `${node.kind}${number}`,
      apply: node.apply,
      inputFields: fields,
      numbered: repeatsEvents(node.inputs[0]),
      isPartitioned: node.partitions !== undefined,
      outputFields: node.kind === "filter" ? [] : node.fields,
    });
    this.loop = watchedLoop(context, path, { operator: node.name, fields, declaredAt: node.location }, loop);
  }

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  step(): boolean {
    const { context, node, input, output } = this;
    if (input.length === 0 ? !output.isBehind(input.frontier) : !output.hasRoom) return false;
    const rows = input.peek(this.takesAll ? Infinity : context.settings.batchSize);
    input.drop(rows.length);
    const { fields } = node.inputs[0];
    const made = this.loop(rows);
    const own = { ...rows, columns: rows.columns.slice(0, fields.length) };
    output.emit(
      node.kind === "filter" ? pickStamped(own, made.causes) : stampFrom(made, rows, made.causes),
      input.head,
    );
    return true;
  }
}
