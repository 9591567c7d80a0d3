import type { Expression } from "../expression.ts";
import { refuse } from "../refusal.ts";
import { NUMBER_CALLS } from "./number-calls.ts";
import { infix, operand, whole, type Term } from "./term.ts";
import { TEXT_CALLS } from "./text-calls.ts";
import { TIME_CALLS } from "./time-calls.ts";

export type Call = Extract<Expression, { kind: "call" }>;
export type CallRules = Readonly<Record<string, (args: readonly Term[], call: Call) => Term>>;

function isNarrow(args: readonly Term[]): boolean {
  return args.every((arg) => arg.isNarrow);
}

/** Flink's gives NULL if any argument is, and Millrace's only if all are. */
function extreme(name: string): CallRules[string] {
  return (args, call) => {
    const values = args.map(({ sql }, at) =>
      call.args[at].type.nullable
        ? `COALESCE(${[sql, ...args.toSpliced(at, 1).map((other) => other.sql)].join(", ")})`
        : sql,
    );
    return args.length === 1 ? args[0] : { ...whole(`${name}(${values.join(", ")})`), isNarrow: isNarrow(args) };
  };
}

const CONDITIONS: CallRules = {
  ...Object.fromEntries(
    ["=", "<>", "<", "<=", ">", ">=", "is distinct from"].map((name) => [
      name,
      (args: readonly Term[]) => infix(args.map(operand).join(` ${name.toUpperCase()} `)),
    ]),
  ),
  in: ([value, ...items]) => infix(`${operand(value)} IN (${items.map(({ sql }) => sql).join(", ")})`),
  not: ([value]) => infix(`NOT ${operand(value)}`),
  "is null": ([value]) => infix(`${operand(value)} IS NULL`),
  greatest: extreme("GREATEST"),
  least: extreme("LEAST"),
  coalesce(args, { at }) {
    if (args.slice(1).some(({ fails }) => fails !== null))
      refuse("On Flink, only the first value of Coalesce may be one that can fail", at, "Write it with Case.");
    return {
      ...whole(`COALESCE(${args.map(({ sql }) => sql).join(", ")})`),
      isNarrow: args.some((arg) => arg.isNarrow),
    };
  },
};

const RULES = new Map(Object.entries({ ...CONDITIONS, ...NUMBER_CALLS, ...TEXT_CALLS, ...TIME_CALLS }));

export function translateCall(call: Call, args: readonly Term[]): Term {
  const rule = RULES.get(call.name);
  if (rule) return rule(args, call);
  const name = call.name.replace(/(?<=^|_)./g, (letter) => letter.toUpperCase());
  return refuse(`${name} has no counterpart on Flink that is known to give the same values`, call.at);
}
