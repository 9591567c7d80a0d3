import { END, noRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import { restoreRows } from "../durability/saved-rows.ts";
import type { SinkOperator } from "../operators/sink-operator.ts";
import { Port } from "../port.ts";
import { Queue } from "../queue.ts";
import type { SavedOutput } from "./saving/saved-queries.ts";

interface Output {
  readonly name: string;
  readonly port: Port;
  /** It was restored, and its query has yet to ask for it. */
  isUnclaimed: boolean;
}

/** The queues from the queries that are outputs to the sink. One outlasts its query until its rows are handed over. */
export class QueryOutputs {
  private outputs: Output[] = [];

  constructor(
    private readonly sink: SinkOperator,
    private readonly capacity: () => number,
    saved: readonly SavedOutput[],
  ) {
    for (const { name, rows, hasEnded } of saved) {
      const output = this.add(name, rows.fields);
      output.port.emit(restoreRows(rows), output.port.frontier);
      if (hasEnded) output.port.emit(noRows(rows.fields), END);
      else output.isUnclaimed = true;
    }
  }

  portFor(name: string, fields: readonly Field[]): Port {
    const output = this.outputs.find((each) => each.isUnclaimed && each.name === name) ?? this.add(name, fields);
    output.isUnclaimed = false;
    return output.port;
  }

  save(): SavedOutput[] {
    return this.outputs
      .filter(isInUse)
      .map(({ name, port }) => ({ name, rows: port.queues[0].save().rows, hasEnded: port.isClosed }));
  }

  private add(name: string, fields: readonly Field[]): Output {
    const output = { name, port: new Port(), isUnclaimed: false };
    output.port.queues.push(new Queue(fields, { capacity: this.capacity, waitsForInstants: true }));
    this.sink.add({ name, fields }, output.port.queues[0]);
    this.outputs = [...this.outputs.filter(isInUse), output];
    return output;
  }
}

function isInUse({ port }: Output): boolean {
  return !port.isClosed || port.queues[0].length > 0;
}
