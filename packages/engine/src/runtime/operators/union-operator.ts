import { concatStamped, earlier, pickStamped, sliceStamped } from "../../columns/batch.ts";
import type { UnionNode } from "../../plan/plan.ts";
import type { Operator } from "../operator.ts";
import type { Port } from "../port.ts";
import type { Queue } from "../queue.ts";
import type { RunContext } from "../run-context.ts";
import { countByInput, merge } from "./merge.ts";

export class UnionOperator implements Operator {
  /** For each input, where it has each of the union's columns. */
  private readonly columnPlaces: number[][];

  constructor(
    private readonly context: RunContext,
    node: UnionNode,
    private readonly inputs: readonly Queue[],
    private readonly output: Port,
  ) {
    this.columnPlaces = node.inputs.map(({ fields }) =>
      node.fields.map(({ name }) => fields.findIndex((field) => field.name === name)),
    );
  }

  get isFinished(): boolean {
    return this.output.isClosed;
  }

  step(): boolean {
    const { inputs, output } = this;
    const limit = output.hasRoom ? this.context.settings.batchSize : 0;
    const atHand = inputs.map((queue) => ({ rows: queue.peek(limit), bound: queue.positionAfter(limit) }));
    const merged = merge(atHand, limit);
    const counts = countByInput(merged, inputs.length, merged.length);
    inputs.forEach((queue, at) => queue.drop(counts[at]));
    const frontier = inputs.map(({ head }) => head).reduce(earlier);
    if (merged.length === 0 && !output.isBehind(frontier)) return false;

    const taken = atHand.map(({ rows }, at) =>
      sliceStamped({ ...rows, columns: this.columnPlaces[at].map((place) => rows.columns[place]) }, 0, counts[at]),
    );
    let offset = 0;
    const offsets = counts.map((count) => (offset += count) - count);
    const places = merged.row.subarray(0, merged.length).map((row, at) => offsets[merged.input[at]] + row);
    output.emit(pickStamped(concatStamped(taken), places), frontier);
    return true;
  }
}
