import { conform, MAX_TIMESTAMP, Misfit } from "../columns/conform.ts";
import type { Field, TypeSpec } from "../columns/field.ts";
import { isPacked, pack, unpack } from "../columns/rows.ts";
import { createCursor } from "./cursor.ts";
import { pending, recordThrow, takeFailure } from "./failure.ts";
import { plainData, refusePromise, truthOf } from "./plain-data.ts";

const HELPERS = {
  pending,
  recordThrow,
  takeFailure,
  plainData,
  truthOf,
  createCursor,
  conformed,
  checkRow,
  pack,
  unpack,
};
let programCount = 0;

/**
 * JavaScript that is generated for one job, so that V8 sees one shape at each call. Users' names enter it only
 * through `quote`, and their functions and values only through `constant`. MILLRACE_PRINT_CODE=1 prints it.
 */
export class GeneratedCode {
  private readonly constants = new Map<unknown, string>(Object.entries(HELPERS).map(([name, value]) => [value, name]));

  /** The name under which the code can reach this value. */
  constant(value: unknown, hint: string): string {
    const name = this.constants.get(value) ?? `${hint}_${this.constants.size}`;
    this.constants.set(value, name);
    return name;
  }

  /** Runs the body, and gives what it returns. */
  instantiate<Program>(body: string): Program {
    const names = [...this.constants.values()].join(", ");
    // The number keeps V8 from sharing compiled code, and so type feedback, between equal programs.
    const source = `"use strict"; // program ${++programCount}\nconst [${names}] = constants;\n${body}`;
    if (process.env.MILLRACE_PRINT_CODE) console.error(source);
    return new Function("constants", source)([...this.constants.keys()]) as Program;
  }

  /** An expression for the value that a packed number stands for. */
  unpacked(type: TypeSpec, number: string): string {
    if (type.nullable || type.kind === "enum") return `unpack(${this.constant(type, "type")}, ${number})`;
    return type.kind === "bool" ? `${number} === 1` : number;
  }

  /** An expression for a conformed value in the form that its column holds. */
  stored(type: TypeSpec, value: string): string {
    if (!isPacked(type)) return value;
    if (type.nullable || type.kind === "enum") return `pack(${this.constant(type, "type")}, ${value})`;
    if (type.kind === "bool") return `(${value} ? 1 : 0)`;
    return type.kind === "float" ? value : `${value} + 0`;
  }

  /** A condition that is true for the usual values that need no conforming. */
  fits(type: TypeSpec, value: string): string {
    const test = {
      int: `Number.isSafeInteger(${value})`,
      timestamp: `Number.isInteger(${value}) && Math.abs(${value}) <= ${MAX_TIMESTAMP}`,
      float: `typeof ${value} === "number"`,
      bool: `typeof ${value} === "boolean"`,
      text: `typeof ${value} === "string"`,
    }[type.kind as string];
    return `(${test ?? "false"}${type.nullable ? ` || ${value} === null` : ""})`;
  }

  /** Statements that check an object from user code and store it at `index` of the columns `${prefix}0`, …. They may throw. */
  storeRow(fields: readonly Field[], row: string, prefix: string, index: string): string {
    const stores = fields.map((field, at) => {
      const check = `if (!${this.fits(field.type, "value")}) value = conformed(${this.constant(field, "field")}, value);`;
      return `{ let value = ${row}[${quote(field.name)}]; ${check} ${prefix}${at}[${index}] = ${this.stored(field.type, "value")}; }`;
    });
    return [
      `if (typeof ${row} !== "object" || ${row} === null || ${row} instanceof Promise) checkRow(${row});`,
      ...stores,
    ].join("\n");
  }

  /** An expression for a cursor over the columns `${prefix}0`, … at the row `i`. */
  eventCursor(fields: readonly Field[], prefix: string, unbox = (cell: string): string => cell): string {
    const accessors = fields.map(({ name, type }, at) => {
      const cell = `${prefix}${at}[i]`;
      return `[${quote(name)}, () => ${isPacked(type) ? this.unpacked(type, cell) : unbox(cell)}]`;
    });
    return `createCursor([${accessors.join(", ")}], "events are read-only")`;
  }
}

export function quote(text: string): string {
  return JSON.stringify(text);
}

/** `${prefix}0, ${prefix}1, …`, with a spare name so that the list is never empty. */
export function numberedNames(prefix: string, count: number): string {
  return Array.from({ length: Math.max(count, 1) }, (_, at) => prefix + at).join(", ");
}

function conformed(field: Field, value: unknown): unknown {
  const result = conform(field.type, value);
  if (result instanceof Misfit) throw new TypeError(`Column "${field.name}": ${result.cause}`);
  return result;
}

function checkRow(row: unknown): never {
  refusePromise(row);
  throw new TypeError(`Expected an object with the declared columns, but the function returned ${String(row)}`);
}
