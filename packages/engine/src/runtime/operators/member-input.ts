import { pickStamped, type StampedRows } from "../../columns/batch.ts";
import type { Dedupe, Member } from "../../plan/plan.ts";
import { DedupeWindow } from "../../transactions/dedupe.ts";
import { reportError, type RunContext } from "../run-context.ts";
import { compileEventLoop, siblingNumbering } from "./event-loop.ts";

type Prepare = (rows: StampedRows) => StampedRows;

/** Adds the extra columns that a transact operator needs, as its events enter its queue. */
export function prepareMemberInput(context: RunContext, member: Member): Prepare | undefined {
  const number = member.numbered ? siblingNumbering() : undefined;
  const dedupe = member.node?.dedupe;
  if (!dedupe) return number;
  const mark = duplicateMarking(context, member, dedupe);
  return number ? (rows) => mark(number(rows)) : mark;
}

function duplicateMarking(context: RunContext, member: Member, { key, withinMs }: Dedupe): Prepare {
  const { name, eventFields: fields, numbered, location } = member;
  const keysOf = compileEventLoop({ kind: "key", name, apply: key, inputFields: fields, numbered, outputFields: [] });
  const window = new DedupeWindow(withinMs);
  return (all) => {
    const keys = keysOf(all, (row, failure) =>
      reportError(context, { operator: name, fields, rows: all, row, declaredAt: location }, failure),
    );
    const rows = keys.length === all.length ? all : pickStamped(all, keys.causes);
    const isDuplicate = new Float64Array(rows.length);
    const firstEvents = Array.from(keys.columns[0], (eventKey, row) => {
      const first = window.find(eventKey, rows.time[row]);
      if (first) isDuplicate[row] = 1;
      return first ?? window.add(eventKey, rows.time[row]);
    });
    return { ...rows, columns: [...rows.columns, isDuplicate, firstEvents] };
  };
}
