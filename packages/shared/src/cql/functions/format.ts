import type { Expression } from "../expression.ts";
import { CATALOG } from "./catalog.ts";
import { sameShape, sqlTypeName } from "./sql-type.ts";

/** How tightly each form binds. */
const [OR, AND, NOT, COMPARISON, CONCATENATION, SUM, PRODUCT, ATOM] = [1, 2, 3, 4, 5, 6, 7, 8];
const INFIX: Readonly<Record<string, readonly [text: string, level: number]>> = {
  ...Object.fromEntries(["=", "<>", "<", "<=", ">", ">="].map((name) => [name, [name, COMPARISON]])),
  "is distinct from": ["Is Distinct From", COMPARISON],
  like: ["Like", COMPARISON],
  ilike: ["Ilike", COMPARISON],
  "||": ["||", CONCATENATION],
  "+": ["+", SUM],
  "-": ["-", SUM],
  "*": ["*", PRODUCT],
  "/": ["/", PRODUCT],
  "%": ["%", PRODUCT],
};

/** The expression as CQL, for plans and messages. */
export function formatExpression(expression: Expression, columnNames: readonly string[]): string {
  function within(level: number, part: Expression): string {
    const [text, own] = format(part);
    return own < level ? `(${text})` : text;
  }
  const list = (parts: readonly Expression[]): string => parts.map((part) => within(OR, part)).join(", ");

  function format(part: Expression): [text: string, level: number] {
    switch (part.kind) {
      case "column":
        return [columnNames[part.index], ATOM];
      case "time":
        return ["Ts()", ATOM];
      case "literal":
        return [formatLiteral(part), ATOM];
      case "and":
        return [part.args.map((arg) => within(AND, arg)).join(" And "), AND];
      case "or":
        return [part.args.map((arg) => within(OR, arg)).join(" Or "), OR];
      case "cast":
        if (sameShape(part.type, part.arg.type)) return format(part.arg);
        return [`Cast(${list([part.arg])} As ${sqlTypeName(part.type)})`, ATOM];
      case "case": {
        const branches = part.branches.map(({ when, then }) => `When ${list([when])} Then ${list([then])}`);
        return [`Case ${branches.join(" ")} Else ${list([part.otherwise])} End`, ATOM];
      }
      case "call":
        return formatCall(part.name, part.args);
    }
  }

  function formatCall(name: string, args: readonly Expression[]): [text: string, level: number] {
    const [first, ...rest] = args;
    if (name in INFIX) {
      const [operator, level] = INFIX[name];
      const left = within(level === COMPARISON ? level + 1 : level, first);
      return [`${left} ${operator} ${rest.map((arg) => within(level + 1, arg)).join(" Escape ")}`, level];
    }
    if (name === "not" && first.kind === "call" && first.name === "is null") {
      return [`${within(CONCATENATION, first.args[0])} Is Not Null`, COMPARISON];
    }
    if (name === "not") return [`Not ${within(ATOM, first)}`, NOT];
    if (name === "negate") return [`-${within(ATOM, first)}`, PRODUCT];
    if (name === "is null") return [`${within(CONCATENATION, first)} Is Null`, COMPARISON];
    if (name === "in") return [`${within(CONCATENATION, first)} In (${list(rest)})`, COMPARISON];
    if (name === "position") return [`Strpos(${list([rest[0], first])})`, ATOM];
    const shown = name === "floor" || name === "ceil" ? [first] : args;
    return [`${name === "extract" ? "Date_Part" : (CATALOG.get(name)?.name ?? name)}(${list(shown)})`, ATOM];
  }

  return within(OR, expression);
}

function formatLiteral({ value, type }: Expression & { kind: "literal" }): string {
  if (value === null) return "Null";
  if (type.kind === "text") return `'${String(value).replaceAll("'", "''")}'`;
  if (type.kind === "timestamp") return `Timestamp '${new Date(value as number).toISOString()}'`;
  return type.kind === "bool" ? (value ? "True" : "False") : String(value);
}
