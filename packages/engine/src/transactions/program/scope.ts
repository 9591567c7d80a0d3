import type { Field } from "../../columns/field.ts";
import { isPacked } from "../../columns/rows.ts";
import { allSteps, eventsOf, type Member, type NamedResult, type OperationPlan, type Step } from "../../plan/plan.ts";
import { readCells } from "../../state/cells.ts";
import { keyToJson } from "../../state/keys.ts";
import { PRESENT } from "../../state/row-layout.ts";
import type { Scratch } from "../../state/scratch.ts";
import type { Table } from "../../state/table.ts";
import { eventId, refuseId } from "../../user-code/event-id.ts";
import { GeneratedCode, numberedNames, quote } from "../../user-code/generated-code.ts";
import type { Sites } from "../sites.ts";
import type { SerialProbe } from "../tracing/probes.ts";
import { extraColumns } from "../transaction-batch.ts";
import { abortMissingRow, assignColumn } from "./row-support.ts";

/**
 * The variables that a program's loops share with its cursors. A loop sets them and calls the user's function, whose
 * row, event and context then read from there. With m a member, k a table and s a site:
 *
 *   i                  the current row of the member's input columns, `in{m}_{column}`
 *   cells{k}, base     where the current row's version lies: in the table, or among the graph's versions
 *   r{s}               site s's result in the current transaction
 *   item, index        the current item of a list
 */
export class Scope extends GeneratedCode {
  readonly members: readonly Member[];

  /** @param boxes on a worker, where the values of the events' boxed columns are. */
  constructor(
    readonly sites: Sites,
    readonly tables: readonly Table[],
    readonly maxOperations: number,
    private readonly boxes: Scratch | null,
    private readonly probe?: SerialProbe,
  ) {
    super();
    this.members = sites.group.members;
  }

  /** The name of an engine function in generated code. */
  helper(helper: (...values: never[]) => unknown): string {
    return this.constant(helper, helper.name);
  }

  /** A call of the serial loop's probe in a replay, and otherwise no code at all. */
  probing(call: `${keyof SerialProbe}(${string})`): string {
    return this.probe ? `${this.constant(this.probe, "probe")}.${call};` : "";
  }

  tableIndex(operation: OperationPlan): number {
    return this.sites.table[this.sites.numberOf(operation)];
  }

  table(index: number): string {
    return this.constant(this.tables[index], "table");
  }

  result(step: Step): string {
    return `r${this.sites.numberOf(step)}`;
  }

  /** An object literal of named results. */
  values(results: readonly NamedResult[], valueOf = (step: Step, _at: number): string => this.result(step)): string {
    return `{ ${results.map(({ name, step }, at) => `${quote(name)}: ${valueOf(step, at)}`).join(", ")} }`;
  }

  /** Code that does `body` for transaction `t`, whichever member it belongs to. */
  dispatch(body: (member: Member, m: number) => string): string {
    if (this.members.length === 1) return `i = t;\n${body(this.members[0], 0)}`;
    const cases = this.members.map((member, m) => `case ${m}: {\n${body(member, m)}\nbreak; }`);
    return `i = rowOf[t];\nswitch (memberOf[t]) {\n${cases.join("\n")}\n}`;
  }

  /** A condition that is true for an event that dedupe has seen before. */
  isDuplicate(m: number): string {
    const { duplicate } = extraColumns(this.members[m]);
    return duplicate < 0 ? "false" : `in${m}_${duplicate}[i] === 1`;
  }

  /** What a step's functions get as their event. */
  eventOf(m: number, step: Step): string {
    const { transaction, expired } = this.members[m];
    return transaction.preprocess && !(expired && step === transaction.steps[0]) ? "prepared" : `event${m}`;
  }

  declarations(): string {
    const inputs = this.members.map((member, m) => numberedNames(`in${m}_`, extraColumns(member).shared + 1));
    return `
      var i = 0, base = 0, exists = false, item, index = 0, prepared, preparations, memberOf, rowOf;
      var ${numberedNames("r", this.sites.steps.length)}, ${numberedNames("cells", this.tables.length)};
      ${inputs.map((names, m) => `var ${names}, time${m}, order${m};`).join("\n")}
      ${this.tables.map((_, k) => this.rowCursors(k)).join("\n")}
      ${this.members.map((member, m) => this.memberCursors(member, m)).join("\n")}
      function setInputs(inputs, member, row, transactions) {
        memberOf = member; rowOf = row; preparations = null;
        ${inputs.map((names, m) => `[${names}] = inputs[${m}].columns; time${m} = inputs[${m}].time; order${m} = inputs[${m}].order;`).join("\n")}
        ${this.members.some((member) => needsPreparing(this, member)) ? "preparations = new Array(transactions);" : ""}
      }`;
  }

  private rowCursors(k: number): string {
    const { plan, layout } = this.tables[k];
    const accessors = (writable: boolean): string =>
      plan.fields
        .map((field, at) => {
          const offset = layout.columnOffsets[at];
          return `[${quote(field.name)}, ${this.getter(k, field, offset, writable)}${writable ? `, ${this.setter(k, field, offset)}` : ""}]`;
        })
        .join(",\n");
    const required = requiredField(plan);
    const refuse =
      required && `() => ${this.helper(abortMissingRow)}(${this.table(k)}, ${this.constant(required, "field")})`;
    // What `modify` sees of a row that is missing and can't be created: touching any column aborts.
    const missing = plan.fields.map(({ name }) => `[${quote(name)}, ${refuse}, ${refuse}]`);
    return `${required ? `const missing${k} = createCursor([${missing}], "");` : ""}
      const reader${k} = createCursor([${accessors(false)}], "only modify can change a row");
      const writer${k} = createCursor([${accessors(true)}], "");`;
  }

  private getter(k: number, field: Field, offset: number, rowIsComplete: boolean): string {
    const value = isPacked(field.type)
      ? this.unpacked(field.type, `cells${k}[base + ${offset}]`)
      : `${this.helper(readCells)}(${this.constant(field.type, "type")}, cells${k}, base + ${offset}, ${this.table(k)})`;
    if (rowIsComplete || field.type.defaultValue !== undefined) return `() => ${value}`;
    return `() => cells${k}[base] === ${PRESENT} ? ${value} : ${this.helper(abortMissingRow)}(${this.table(k)}, ${this.constant(field, "field")})`;
  }

  private setter(k: number, field: Field, offset: number): string {
    const slow = `${this.helper(assignColumn)}(${this.table(k)}, ${this.constant(field, "field")}, cells${k}, base + ${offset}, value)`;
    if (!isPacked(field.type)) return `(value) => ${slow}`;
    return `(value) => { if ${this.fits(field.type, "value")} cells${k}[base + ${offset}] = ${this.stored(field.type, "value")}; else ${slow}; }`;
  }

  /** `plain{m}` and `plainItem{m}` are the contexts without results; `early{s}` adds those, and `context{s}` `exists`. */
  private memberCursors(member: Member, m: number): string {
    const { boxes } = this;
    const unbox = (cell: string): string => (boxes ? `${this.constant(boxes, "boxes")}.get(${cell})` : cell);
    const cursor = (...accessors: string[]): string =>
      `createCursor([${accessors.join(", ")}], "the context is read-only")`;
    const plain = [`["time", () => time${m}[i]]`, `["id", () => ${this.idOf(member, m)}]`];
    const inList = [...plain, `["item", () => item]`, `["index", () => index]`];
    const contexts = allSteps(member.transaction).map((step) => {
      const uses = step.uses.map(({ name, step: used }) => `[${quote(name)}, () => ${this.result(used)}]`);
      const early = [...(step.kind !== "collect" && step.list ? inList : plain), ...uses];
      const site = this.sites.numberOf(step);
      return `const early${site} = ${cursor(...early)}, context${site} = ${cursor(...early, `["exists", () => exists]`)};`;
    });
    return `const event${m} = ${this.eventCursor(member.eventFields, `in${m}_`, unbox)};
      const plain${m} = ${cursor(...plain)}, plainItem${m} = ${cursor(...inList)};
      ${contexts.join("\n")}`;
  }

  private idOf(member: Member, m: number): string {
    if (member.expired) {
      const key = member.expired.table.keyFields.map(({ name }) => `event${m}[${quote(name)}]`).join(", ");
      return `${quote(`${member.name}:`)} + time${m}[i] + ":" + ${this.helper(keyToJson)}([${key}])`;
    }
    if (eventsOf(member).partitions !== undefined) return `${this.helper(refuseId)}()`;
    const { sibling } = extraColumns(member);
    return `${this.helper(eventId)}(${quote(member.name)}, order${m}[i], ${sibling < 0 ? 0 : `in${m}_${sibling}[i]`})`;
  }
}

/** Whether something is worked out once for a transaction, before its operations. */
export function needsPreparing({ maxOperations }: Scope, { transaction: { preprocess, steps } }: Member): boolean {
  return preprocess !== null || steps.length > maxOperations || steps.some((step) => step.kind === "collect");
}

/** The first column without a default. With one, `modify` can't create a row. */
export function requiredField({ fields }: { fields: readonly Field[] }): Field | undefined {
  return fields.find(({ type }) => type.defaultValue === undefined);
}
