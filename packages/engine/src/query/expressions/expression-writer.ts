import type { Expression, Span, SqlType } from "@millrace/shared/cql";
import { Misfit } from "../../columns/conform.ts";
import { GeneratedCode } from "../../user-code/generated-code.ts";
import { isNullCode, literalCell, nullCode } from "./cell.ts";
import { comparisonCode, membershipOf } from "./comparisons.ts";
import { operationOf, type Operation } from "./operations.ts";

/*
 * Turns expressions into straight-line JavaScript, a variable for each part. `price / n > 2` over INTs that are never NULL is:
 *
 *   const v1 = c0[i]; const v2 = c1[i];
 *   const v3 = Math.trunc(v1 / v2) + 0;
 *   if (v2 === 0) { const failure = failure_12; …leave the row… }
 *   const v4 = v3 > literal_13 ? 1 : 0;
 *
 * Nothing throws, and nothing of the query's text enters the code: literals and functions are constants.
 */

/** Why an expression has no value for a row. Returned, not thrown. */
export class ExpressionFailure {
  constructor(
    readonly message: string,
    readonly at: Span,
  ) {}
}

/** The code around an expression. */
export interface Surroundings {
  /** Code for a column's cell. */
  column(index: number, type: SqlType): string;
  readonly time: string;
  /** Statements that leave the row. They can read the ExpressionFailure `failure`. */
  readonly onFailure: string;
  /** Whether a column's cell may itself be an ExpressionFailure, which counts once it is read. */
  readonly cellsMayFail?: boolean;
}

type Call = Expression & { kind: "call" };

export class ExpressionWriter {
  private readonly lines: string[] = [];
  private nameCount = 0;

  constructor(
    private readonly code: GeneratedCode,
    private readonly surroundings: Surroundings,
    private readonly foldsConstants = true,
  ) {}

  /** The statements written since the last call. */
  take(): string {
    return this.lines.splice(0).join("\n");
  }

  /** Writes the statements that compute an expression, and gives the name of its cell. */
  cell(expression: Expression): string {
    const constant = this.constantOf(expression);
    if (constant !== undefined) return this.code.constant(constant, "literal");
    switch (expression.kind) {
      case "column":
        return this.column(expression.index, expression.type);
      case "and":
      case "or":
        return this.connective(expression.kind === "and" ? 0 : 1, expression.args);
      case "case":
        return this.choice(expression);
      case "cast":
        return this.strict(expression, [expression.arg]);
      case "call":
        return this.call(expression);
      default:
        return this.define(this.surroundings.time);
    }
  }

  /** Writes statements that run `otherwise` unless the condition is true. An And stops at a NULL too. */
  require(condition: Expression, otherwise: string): void {
    if (condition.kind === "and") for (const arg of condition.args) this.require(arg, otherwise);
    else this.lines.push(`if (${this.cell(condition)} !== 1) ${otherwise}`);
  }

  /** The cell of an expression that reads no row and doesn't fail. */
  private constantOf(expression: Expression): unknown {
    if (expression.kind === "literal") return literalCell(expression);
    if (!this.foldsConstants || readsRow(expression)) return undefined;
    const code = new GeneratedCode();
    const writer = new ExpressionWriter(code, { column: String, time: "", onFailure: "return undefined;" }, false);
    const cell = writer.cell(expression);
    return code.instantiate(`${writer.take()}\nreturn ${cell};`);
  }

  private column(index: number, type: SqlType): string {
    const cell = this.define(this.surroundings.column(index, type));
    if (this.surroundings.cellsMayFail) {
      this.failIf(`${cell} instanceof ${this.code.constant(ExpressionFailure, "ExpressionFailure")}`, cell);
    }
    return cell;
  }

  private connective(deciding: 0 | 1, args: readonly Expression[]): string {
    return this.block(String(1 - deciding), (result, leave) => {
      for (const arg of args) {
        const cell = this.cell(arg);
        this.lines.push(`if (${cell} === ${deciding}) { ${result} = ${deciding}; ${leave} }`);
        if (arg.type.nullable) this.lines.push(`if (${cell} !== ${cell}) ${result} = NaN;`);
      }
    });
  }

  private choice({ branches, otherwise, type }: Expression & { kind: "case" }): string {
    return this.block(nullCode(type), (result, leave) => {
      for (const { when, then } of branches) {
        const label = `branch${++this.nameCount}`;
        this.lines.push(`${label}: {`);
        this.require(when, `break ${label};`);
        this.lines.push(`${result} = ${this.cell(then)}; ${leave} }`);
      }
      this.lines.push(`${result} = ${this.cell(otherwise)};`);
    });
  }

  /** The calls that look at NULLs themselves. */
  private call(call: Call): string {
    const { name, args, type } = call;
    const operand = args[0]?.type;
    switch (name) {
      case "is null":
        return this.define(`${isNullCode(operand, this.cell(args[0]))} ? 1 : 0`);
      case "is distinct from": {
        const [a, b] = args.map((arg) => this.cell(arg));
        const [noA, noB] = [isNullCode(operand, a), isNullCode(args[1].type, b)];
        return this.define(`(${noA} || ${noB} ? (${noA}) !== (${noB}) : ${this.compare("<>", operand, a, b)}) ? 1 : 0`);
      }
      case "coalesce":
        return this.block(nullCode(type), (result, leave) => {
          for (const arg of args) {
            this.lines.push(`${result} = ${this.cell(arg)};`, `if (!(${isNullCode(arg.type, result)})) ${leave}`);
          }
        });
      case "greatest":
      case "least":
        return this.extreme(name === "greatest" ? ">" : "<", args);
      case "in":
        return this.membership(args[0], args.slice(1));
      default:
        return this.strict(call, args, name === "concat_ws" ? 1 : args.length);
    }
  }

  private extreme(operator: string, [first, ...others]: readonly Expression[]): string {
    return this.block(this.cell(first), (result) => {
      for (const other of others) {
        const cell = this.cell(other);
        const beats = `${isNullCode(first.type, result)} || ${this.compare(operator, first.type, cell, result)}`;
        this.lines.push(`if (!(${isNullCode(other.type, cell)}) && (${beats})) ${result} = ${cell};`);
      }
    });
  }

  private membership(needle: Expression, items: readonly Expression[]): string {
    const cell = this.cell(needle);
    const constants = items.map((item) => this.constantOf(item));
    const { hasNull, hasCode } = membershipOf(needle.type, constants, this.code);
    return this.block("NaN", (result, leave) => {
      this.lines.push(`if (${isNullCode(needle.type, cell)}) ${leave}`);
      this.lines.push(`if (${hasCode(cell)}) { ${result} = 1; ${leave} }`);
      if (!hasNull) this.lines.push(`${result} = 0;`);
      for (const item of items.filter((_, index) => constants[index] === undefined)) {
        const other = this.cell(item);
        this.lines.push(`if (${isNullCode(item.type, other)}) ${result} = NaN;`);
        this.lines.push(`else if (${this.compare("=", needle.type, cell, other)}) { ${result} = 1; ${leave} }`);
      }
    });
  }

  /** An operation that is NULL if any of its first `strictCount` arguments is. */
  private strict(expression: Expression, args: readonly Expression[], strictCount = args.length): string {
    const cells = args.map((arg) => this.cell(arg));
    const nullTests = args.slice(0, strictCount).map((arg, index) => isNullCode(arg.type, cells[index]));
    const operation = operationOf(expression, cells, this.code);
    const canBeNull = nullTests.filter((test) => test !== "false");
    if (canBeNull.length === 0) return this.apply(operation, expression.at);
    return this.block(nullCode(expression.type), (result, leave) => {
      this.lines.push(`if (${canBeNull.join(" || ")}) ${leave}`);
      this.lines.push(`${result} = ${this.apply(operation, expression.at)};`);
    });
  }

  private apply({ code, fault, mayMisfit }: Operation, at: Span): string {
    const cell = this.define(code);
    if (fault) this.failIf(fault.when(cell), this.code.constant(new ExpressionFailure(fault.message, at), "failure"));
    if (mayMisfit) {
      const describe = this.code.constant(({ cause }: Misfit) => new ExpressionFailure(cause, at), "describe");
      this.failIf(`${cell} instanceof ${this.code.constant(Misfit, "Misfit")}`, `${describe}(${cell})`);
    }
    return cell;
  }

  private compare(operator: string, type: SqlType, a: string, b: string): string {
    return comparisonCode(operator, type, a, b, this.code);
  }

  private failIf(condition: string, failure: string): void {
    this.lines.push(`if (${condition}) { const failure = ${failure}; ${this.surroundings.onFailure} }`);
  }

  private define(code: string): string {
    const name = `v${++this.nameCount}`;
    this.lines.push(`const ${name} = ${code};`);
    return name;
  }

  /** A variable, and a block that may set it and be left early. */
  private block(initial: string, write: (result: string, leave: string) => void): string {
    const name = `v${++this.nameCount}`;
    this.lines.push(`let ${name} = ${initial};`, `${name}: {`);
    write(name, `break ${name};`);
    this.lines.push("}");
    return name;
  }
}

export function partsOf(expression: Expression): readonly Expression[] {
  if (expression.kind === "cast") return [expression.arg];
  if (expression.kind !== "case") return "args" in expression ? expression.args : [];
  return [...expression.branches.flatMap(({ when, then }) => [when, then]), expression.otherwise];
}

function readsRow(expression: Expression): boolean {
  return expression.kind === "column" || expression.kind === "time" || partsOf(expression).some(readsRow);
}
