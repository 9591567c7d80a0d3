import type { Expression } from "../expression.ts";
import { aggregateType } from "../functions/index.ts";
import { columnOf } from "../algebra/expressions.ts";
import { namesOf } from "../algebra/nodes.ts";
import { signatureOf } from "../algebra/signature.ts";
import { refuse } from "../refusal.ts";
import type { MatchValue } from "../row-pattern.ts";
import type { Name, Syntax, SyntaxOf } from "../syntax/tree.ts";
import type { PlanColumn } from "../types.ts";
import { bindCondition, bindExpression, type Place } from "./bind-expression.ts";
import { aggregateOf, argumentOf, comparableIn, findParts } from "./calls.ts";
import { isTimeCall, type Reference } from "./fields.ts";
import { matching, refuseUnknown, sameName } from "./names.ts";

type Call = SyntaxOf<"call">;
type Step = Pick<MatchValue & { kind: "row" }, "from" | "skip" | "back">;

const CURRENT_ROW: Step = { from: "last", skip: 0, back: 0 };

function functionOf(syntax: Syntax): string | null {
  return syntax.kind === "call" && !syntax.over ? syntax.name.text.toLowerCase() : null;
}

function variableOf(reference: Syntax): Name | null {
  if (reference.kind === "name") return reference.table;
  const [variable] = reference.args;
  if (!variable) return null;
  if (variable.kind === "name" && !variable.table && reference.args.length === 1) return variable.name;
  return refuse("Ts takes the name of a pattern variable", reference.at, "Write Ts(A).");
}

/** The second argument of Prev, First or Last. */
function stepsOf({ name, args, at }: Call, otherwise: number): number {
  if (args.length < 1 || args.length > 2) refuse(`${name.text} takes 1 or 2 arguments, not ${args.length}`, at);
  if (args.length === 1) return otherwise;
  const count = args[1];
  const steps =
    count.kind === "number" ? Number(count.digits) : count.kind === "parameter" ? count.parameter.value : null;
  if (typeof steps === "number" && Number.isSafeInteger(steps) && steps >= 0) return steps;
  return refuse(`The second argument of ${name.text} must be a whole number, written out`, count.at);
}

/** Collects what the definitions and measures of one pattern draw from a match. */
export class MatchValues {
  readonly values: MatchValue[] = [];
  private readonly places = new Map<string, number>();

  constructor(
    private readonly columns: readonly PlanColumn[],
    private readonly timeFields: readonly string[],
    private readonly variablesOf: (name: Name) => readonly number[],
  ) {}

  place(clause: "Define" | "Measures"): Place {
    return {
      clause,
      reference: (reference) => this.add(this.row(reference, CURRENT_ROW, false)),
      special: (syntax) => {
        const value = syntax.kind === "call" ? this.called(syntax, clause) : undefined;
        return value && this.add(value);
      },
    };
  }

  /** A column of the input, or an element's timestamp. */
  ofRow(reference: Reference): Expression {
    if (reference.kind === "call") return { kind: "time", type: { kind: "int", nullable: false }, at: reference.at };
    const { columns } = this;
    const [found] = matching(reference.name, columns, ({ name }) => name);
    if (!found) {
      const { name, table } = reference;
      const isTime = this.timeFields.some((field) => sameName(field, name.text));
      const hint = `For the timestamp write Ts(${table?.text ?? ""}), or add ${name.text} to the declared columns.`;
      refuseUnknown("column", name, namesOf({ columns }), isTime ? hint : null);
    }
    return columnOf(columns, columns.indexOf(found), reference.at);
  }

  private add(value: MatchValue): Expression {
    const key = signatureOf(value);
    if (!this.places.has(key)) this.places.set(key, this.values.push(value) - 1);
    return { kind: "column", index: this.places.get(key)!, type: value.type, at: value.at };
  }

  private called(call: Call, clause: string): MatchValue | undefined {
    const { at } = call;
    const final = call.semantics === "final";
    if (final && clause === "Define") refuse("Final cannot be used in Define, where the match isn't complete", at);
    if (aggregateOf(call)) return this.aggregate(call, final);
    switch (functionOf(call)) {
      case "classifier":
      case "match_number":
        if (call.args.length > 0) refuse(`${call.name.text} takes no arguments here`, at);
        if (functionOf(call) === "classifier")
          return { kind: "classifier", type: { kind: "text", nullable: true }, at };
        if (clause === "Define") refuse("Match_Number cannot be used in Define", at);
        return { kind: "matchNumber", type: { kind: "int", nullable: false }, at };
      case "first":
      case "last":
        return this.navigated(call, 0);
      case "prev": {
        const back = stepsOf(call, 1);
        const [inner] = call.args;
        if (!["first", "last"].includes(functionOf(inner) ?? ""))
          return this.row(inner, { ...CURRENT_ROW, back }, false);
        return this.navigated(inner as Call, back);
      }
      case "next":
        return refuse(
          "Next is not supported, since that row hasn't arrived",
          at,
          "Add a variable for the next row, and use Prev there.",
        );
      default:
        return undefined;
    }
  }

  private navigated(call: Call, back: number): MatchValue {
    const skip = stepsOf(call, 0);
    return this.row(call.args[0], { from: functionOf(call) as Step["from"], skip, back }, call.semantics === "final");
  }

  private row(syntax: Syntax, step: Step, final: boolean): MatchValue {
    const value = bindExpression(syntax, this.rowPlace("Prev, First or Last"));
    const type = { ...value.type, nullable: true };
    return { kind: "row", variables: this.picked([syntax], null), ...step, value, final, type, at: syntax.at };
  }

  private aggregate(call: Call, final: boolean): MatchValue {
    const place = this.rowPlace("an aggregate");
    const argument = argumentOf(call);
    const value = argument && bindExpression(argument, place);
    const filter = call.filter && bindCondition(call.filter, place);
    if (value && call.distinct) comparableIn("Distinct", value);
    const variables = this.picked([argument, call.filter], call.star?.table ?? null);
    const type = aggregateType(aggregateOf(call)!, value?.type ?? null, call.at);
    return {
      kind: "aggregate",
      variables,
      function: aggregateOf(call)!,
      value,
      distinct: call.distinct,
      filter,
      final,
      type,
      at: call.at,
    };
  }

  private rowPlace(clause: string): Place {
    return { clause, reference: (reference) => this.ofRow(reference) };
  }

  /** The variables of the one name with which these expressions qualify their columns. */
  private picked(roots: readonly (Syntax | null)[], starred: Name | null): readonly number[] | null {
    const references = findParts(roots, (part) => part.kind === "name" || isTimeCall(part));
    const names = [...(starred ? [starred] : []), ...references.map(variableOf)];
    const picks = names.map((name) => name && this.variablesOf(name));
    if (picks.some((pick) => pick?.join() !== picks[0]?.join())) {
      refuse(
        "The columns inside one call must all belong to the same pattern variable",
        references.at(-1)!.at,
        "Use a call for each.",
      );
    }
    return picks[0] ?? null;
  }
}
