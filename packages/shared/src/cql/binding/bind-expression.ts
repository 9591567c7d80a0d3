import type { CaseBranch, Expression } from "../expression.ts";
import {
  asCondition,
  booleanLiteral,
  caseOf,
  castTo,
  nullLiteral,
  numberLiteral,
  checkFunctionName,
  resolveCall,
  textLiteral,
} from "../functions/index.ts";
import { refuse } from "../refusal.ts";
import type { Syntax, SyntaxOf } from "../syntax/tree.ts";
import { checkScalar } from "./calls.ts";
import { isTimeCall, type Reference } from "./fields.ts";
import { checkedExpression, descend } from "./limits.ts";
import { compare } from "./subqueries.ts";

/** Makes a value NULL on the rows where an And, Or, Case or Coalesce around it would not compute it. */
export type Guard = (value: Expression) => Expression;

/** Where an expression stands, which decides what its names mean and what it may hold. */
export interface Place {
  /** For messages, such as "Where". */
  readonly clause: string;
  reference(reference: Reference): Expression;
  /** Asked first about every part: aggregates, groups and the like. */
  special?(syntax: Syntax): Expression | undefined;
  subquery?(syntax: SyntaxOf<"scalar" | "exists" | "any">, operands: readonly Expression[], guard: Guard): Expression;
}

export function bindExpression(syntax: Syntax, place: Place, guard: Guard = (value) => value): Expression {
  return descend(syntax.at, () =>
    checkedExpression(place.special?.(syntax) ?? bindForm(syntax, place, guard), syntax.at),
  );
}

export function bindCondition(syntax: Syntax, place: Place): Expression {
  return asCondition(bindExpression(syntax, place), place.clause);
}

function bindForm(syntax: Syntax, place: Place, guard: Guard): Expression {
  const { args, at } = syntax;
  const bind = (part: Syntax): Expression => bindExpression(part, place, guard);
  const bindRow = (part: Syntax): Expression[] => (part.kind === "row" ? part.args : [part]).map(bind);
  switch (syntax.kind) {
    case "name":
      return place.reference(syntax);
    case "number":
      return numberLiteral(syntax.digits, at);
    case "parameter":
      return { kind: "literal", value: syntax.parameter.value, type: syntax.parameter.type, at };
    case "constant":
      if (syntax.value === null) return nullLiteral(at);
      return typeof syntax.value === "string" ? textLiteral(syntax.value, at) : booleanLiteral(syntax.value, at);
    case "cast":
      return castTo(bind(args[0]), syntax.shape, at);
    case "operator": {
      if (args[0]?.kind !== "row" || !["=", "<>", "in"].includes(syntax.name))
        return resolveCall(syntax.name, args.map(bind), at);
      const [row, ...others] = args.map(bindRow);
      const tests = others.map((other) => compare(syntax.name === "in" ? "=" : syntax.name, row, other, at));
      return tests.length === 1 ? tests[0] : resolveCall("or", tests, at);
    }
    case "call":
      if (isTimeCall(syntax as Syntax)) return place.reference(syntax);
      checkScalar(syntax, place.clause);
      if (/^(coalesce|ifnull|nvl)$/i.test(syntax.name.text)) return bindCoalesce(syntax, place, guard);
      // First, since the arguments of another dialect's function may be keywords, as in Timestampdiff(Second, a, b).
      checkFunctionName(syntax.name.text, at);
      return resolveCall(syntax.name.text, args.map(bind), at);
    case "and":
    case "or":
      return bindConnective(syntax, place, guard);
    case "case":
      return bindCase(syntax, place, guard);
    case "row":
      return refuse("A row of values can only be compared with =, <> or In", at);
    default:
      return (
        place.subquery?.(syntax, args.flatMap(bindRow), guard) ??
        refuse(`A subquery cannot be used in ${place.clause}`, at)
      );
  }
}

function guardedBy(guard: Guard, wrap: Guard): Guard {
  return (value) => guard(wrap(value));
}

function bindConnective({ kind, args, at }: Syntax, place: Place, guard: Guard): Expression {
  const bound: Expression[] = [];
  const inner = guardedBy(guard, (value) => {
    const settled = bound.map((earlier) => ({
      when: kind === "or" ? earlier : resolveCall("not", [earlier], at),
      then: nullLiteral(at),
    }));
    return settled.length === 0 ? value : caseOf(settled, value, at);
  });
  for (const arg of args) bound.push(bindExpression(arg, place, inner));
  return resolveCall(kind, bound, at);
}

function bindCoalesce({ name, args, at }: SyntaxOf<"call">, place: Place, guard: Guard): Expression {
  const bound: Expression[] = [];
  const ifAllNull = guardedBy(guard, (value) =>
    bound.reduce((then, earlier) => caseOf([{ when: resolveCall("is null", [earlier], at), then }], null, at), value),
  );
  for (const arg of args) bound.push(bindExpression(arg, place, ifAllNull));
  return resolveCall(name.text, bound, at);
}

function bindCase({ hasOperand, args, at }: SyntaxOf<"case">, place: Place, guard: Guard): Expression {
  const operand = hasOperand ? bindExpression(args[0], place, guard) : null;
  const branches: CaseBranch[] = [];
  const unlessTaken = guardedBy(guard, (value) => {
    return branches.length === 0
      ? value
      : caseOf(
          branches.map(({ when }) => ({ when, then: nullLiteral(at) })),
          value,
          at,
        );
  });
  for (let next = hasOperand ? 1 : 0; next < args.length - 1; next += 2) {
    const test = bindExpression(args[next], place, unlessTaken);
    const when = operand ? resolveCall("=", [operand, test], test.at) : test;
    const ifTaken = guardedBy(unlessTaken, (then) => caseOf([{ when, then }], null, at));
    branches.push({ when, then: bindExpression(args[next + 1], place, ifTaken) });
  }
  return caseOf(branches, bindExpression(args.at(-1)!, place, unlessTaken), at);
}
