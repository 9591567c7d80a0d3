import type { Expression } from "../expression.ts";
import { refuse } from "../refusal.ts";
import type { SelectItem, Syntax } from "../syntax/tree.ts";
import type { Span } from "../types.ts";
import { bindExpression, type Place } from "./bind-expression.ts";
import type { Block } from "./block.ts";
import { type Fields, fieldsOf, findColumn, findField } from "./fields.ts";
import { matching } from "./names.ts";

/** A column of a Select's result: an expression, or a column of From that a star stands for. */
export type Output = { readonly name: string; readonly at: Span } & (
  { readonly syntax: Syntax } | { readonly syntax: null; readonly column: number }
);

function defaultName(syntax: Syntax, scope: Fields): string | null {
  if (syntax.kind === "name") return findField(scope, syntax.table, syntax.name)?.name ?? syntax.name.text;
  if (syntax.kind === "call") return syntax.name.text.toLowerCase();
  return syntax.kind === "cast" && syntax.args[0].kind === "name" ? defaultName(syntax.args[0], scope) : null;
}

export function outputsOf(items: readonly SelectItem[], scope: Fields): Output[] {
  const outputs: Output[] = [];
  for (const item of items) {
    if (item.kind === "star") {
      for (const { name, column } of fieldsOf(scope, item.table))
        outputs.push({ name, syntax: null, column, at: item.at });
    } else {
      const name = item.alias?.text ?? defaultName(item.value, scope) ?? `column${outputs.length + 1}`;
      outputs.push({ name, syntax: item.value, at: item.value.at });
    }
  }
  return outputs;
}

export function bindOutput(output: Output, block: Block, place: Place): Expression {
  return output.syntax ? bindExpression(output.syntax, place) : block.valueOf(output.column, output.at, output.name);
}

/** The output that a bare name means. */
export function outputNamed(syntax: Syntax, outputs: readonly Output[]): Output | undefined {
  if (syntax.kind !== "name" || syntax.table) return undefined;
  const found = matching(syntax.name, outputs, ({ name }) => name);
  if (found.length > 1)
    refuse(
      `More than one column of the result is called ${syntax.name.text}`,
      syntax.at,
      "Write its position instead.",
    );
  return found[0];
}

/** The output that `Order By 2` or `Group By 2` means. */
export function outputNumbered(syntax: Syntax, outputs: readonly Output[]): Output | undefined {
  if (syntax.kind !== "number") return undefined;
  const suggestion = `Write a position from 1 to ${outputs.length}, or a name.`;
  return (
    outputs[Number(syntax.digits) - 1] ?? refuse(`The result has no column ${syntax.digits}`, syntax.at, suggestion)
  );
}

/** The output that a name means where no column of From has that name. */
export function outputAliased(syntax: Syntax, outputs: readonly Output[], scope: Fields): Output | undefined {
  return syntax.kind === "name" && findColumn(scope, syntax) === null ? outputNamed(syntax, outputs) : undefined;
}
