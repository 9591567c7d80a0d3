import type { Expression } from "../expression.ts";
import { refuse } from "../refusal.ts";

/** The value of an argument that must be a literal for its call to be translated. */
export function writtenOut<Value extends string | number>(arg: Expression, what: string): Value {
  if (arg.kind === "literal" && arg.value !== null) return arg.value as Value;
  return refuse(`On Flink, ${what} must be written out`, arg.at);
}
