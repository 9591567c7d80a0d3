import type { StampedRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import { newColumn, type Column, type Rows } from "../../columns/rows.ts";
import type { UserFunction } from "../../plan/plan.ts";
import { eventId, refuseId } from "../../user-code/event-id.ts";
import type { Failure } from "../../user-code/failure.ts";
import { GeneratedCode, numberedNames, quote } from "../../user-code/generated-code.ts";
import { withPurityGuard } from "../../user-code/purity.ts";

export interface EventLoopPlan {
  readonly kind: "map" | "filter" | "flatMap" | "key";
  /** Opens each `context.id`. */
  readonly name: string;
  readonly apply: UserFunction;
  readonly inputFields: readonly Field[];
  /** Whether the input has a column after its own that numbers the rows made from one event. */
  readonly numbered: boolean;
  readonly isPartitioned?: boolean;
  /** For `map` and `flatMap`. */
  readonly outputFields: readonly Field[];
}

/** The rows that a function made, and for each the input row that it stems from. A `key` makes one boxed column. */
export interface Applied extends Rows {
  readonly causes: readonly number[];
}

export type EventLoop = (rows: StampedRows, failed: (row: number, failure: Failure) => void) => Applied;

type Generated = (
  rows: StampedRows,
  out: Column[],
  causes: number[],
  failed: (row: number, failure: Failure) => void,
) => void;

/** Generates the loop that calls a function for each event. An event whose call fails makes no rows. */
export function compileEventLoop(plan: EventLoopPlan): EventLoop {
  const { kind, inputFields, outputFields } = plan;
  const code = new GeneratedCode();
  const store = `${code.storeRow(outputFields, "row", "out", "causes.length")}\ncauses.push(i);`;
  const keep = {
    filter: "if (result === true || (result !== false && truthOf(result))) causes.push(i);",
    map: `const row = result;\n${store}`,
    flatMap: `for (const row of ${code.constant(iterable, "iterable")}(result)) {\n${store}\n}`,
    key: `out0.push(${code.constant(comparable, "comparable")}(result)); causes.push(i);`,
  }[kind];
  const inputs = numberedNames("in", inputFields.length + 1);
  const id = plan.isPartitioned
    ? `${code.constant(refuseId, "refuseId")}()`
    : `${code.constant(eventId, "eventId")}(${quote(plan.name)}, order[i], ${plan.numbered ? `in${inputFields.length}[i]` : 0})`;
  const loop = code.instantiate<Generated>(`
    var i = 0, time, order, ${inputs};
    const event = ${code.eventCursor(inputFields, "in")};
    const context = createCursor([["time", () => time[i]], ["id", () => ${id}]], "the context is read-only");
    return function ${kind}(rows, out, causes, failed) {
      [${inputs}] = rows.columns; time = rows.time; order = rows.order;
      const [${numberedNames("out", outputFields.length)}] = out;
      for (let at = 0; at < rows.length; at++) {
        const before = causes.length;
        i = at;
        try {
          const result = ${code.constant(plan.apply, kind)}(event, context);
          if (pending.failure === null) { ${keep} }
        } catch (error) { recordThrow(error); }
        if (pending.failure !== null) { causes.length = before; failed(at, takeFailure()); }
      }
    };`);
  return (rows, failed) => {
    const room = outputFields.map(({ type }) => newColumn(type, rows.length));
    // A flatMap's length isn't known beforehand, so it fills plain arrays.
    const out = kind === "key" ? [[]] : kind === "flatMap" ? room.map(() => []) : room;
    const causes: number[] = [];
    withPurityGuard(() => loop(rows, out, causes, (row, failure) => failed(row, asError(failure))));
    const columns = out.map((column, at) =>
      kind === "flatMap" && room[at] instanceof Float64Array ? new Float64Array(column as number[]) : column,
    );
    return { length: causes.length, columns, causes };
  };
}

function asError(failure: Failure): Failure {
  return failure.stack === null
    ? { ...failure, reason: `abort(${quote(failure.reason)}) was called outside a transaction` }
    : failure;
}

function iterable(rows: unknown): Iterable<unknown> {
  if (typeof rows === "object" && rows !== null && Symbol.iterator in rows) return rows as Iterable<unknown>;
  throw new TypeError("flatMap's function must return an array, or another iterable, of rows");
}

function comparable(key: unknown): unknown {
  if (typeof key === "string" || typeof key === "number" || typeof key === "bigint") return key;
  throw new TypeError(
    `The key of dedupe must be text, a number or a bigint, not ${key === null ? "null" : typeof key}`,
  );
}
