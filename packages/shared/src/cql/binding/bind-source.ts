import type { Expression } from "../expression.ts";
import { castTo, sqlTypeName } from "../functions/index.ts";
import { refuse } from "../refusal.ts";
import type { DeclaredSource, SourceGenerator } from "../script.ts";
import type { Name, SourceSyntax } from "../syntax/tree.ts";
import type { PlanColumn } from "../types.ts";
import { bindExpression, type Place } from "./bind-expression.ts";
import { checkUnique, matching, refuseUnknown, sameName } from "./names.ts";

const INT = { kind: "int", nullable: false } as const;

function find<Item extends { readonly name: string }>(name: Name, items: readonly Item[]): Item | undefined {
  return matching(name, items, (item) => item.name)[0];
}

function columnCalled<Item extends { readonly name: string }>(name: Name, items: readonly Item[]): Item {
  return (
    find(name, items) ??
    refuseUnknown(
      "column",
      name,
      items.map((item) => item.name),
    )
  );
}

export function bindSource(syntax: SourceSyntax): DeclaredSource {
  const { name, yields, keys, at } = syntax;
  checkUnique(
    syntax.columns.map((column) => column.name),
    "column",
  );
  if (keys.length > 0 && yields === "stream")
    refuse(
      "A stream has no Primary Key",
      keys[0][0].at,
      "For each key's latest element, read it with [Partition By k Rows 1].",
    );
  if (keys.length > 1)
    refuse("A table has one Primary Key", keys[1][0].at, "For a key of several columns, write Primary Key (a, b).");
  checkUnique(keys.flat(), "key column");

  const declared = syntax.columns.map((column) => ({ ...column, name: column.name.text }));
  const key = keys.flat().map((column) => declared.indexOf(columnCalled(column, declared)));
  const timed = syntax.time && find(syntax.time.field, declared);
  if (timed && !["int", "bigint", "float", "timestamp"].includes(timed.shape.kind)) {
    refuse(
      `${timed.name} holds the time, so it cannot be ${sqlTypeName(timed.shape)}`,
      syntax.time!.field.at,
      "Declare it as TIMESTAMP or INT.",
    );
  }
  const columns = declared.map((column, index) => ({
    name: column.name,
    type: { ...column.shape, nullable: !column.notNull && !key.includes(index) && column !== timed },
  }));
  if (syntax.time && syntax.time.slackMs < 0) refuse("A Slack cannot be negative", at);
  const time = syntax.time && { ...syntax.time, field: timed?.name ?? syntax.time.field.text };
  const generator = syntax.generator && bindGenerator(syntax.generator, columns, time && !timed ? time.field : null);
  const formerColumns = syntax.columns.map(({ renamedFrom }) => renamedFrom?.text ?? null);
  return {
    name: name.text,
    yields,
    columns,
    key,
    isFixed: yields === "relation" && time === null,
    time,
    generator,
    ...(syntax.renamedFrom && { renamedFrom: syntax.renamedFrom.text }),
    ...(formerColumns.some((former) => former !== null) && { formerColumns }),
    at,
  };
}

function bindGenerator(
  syntax: NonNullable<SourceSyntax["generator"]>,
  columns: readonly PlanColumn[],
  timeField: string | null,
): SourceGenerator {
  checkUnique(
    syntax.values.map(({ name }) => name),
    "value",
  );
  let draws = 0;
  const known: { name: string; expression: Expression }[] = [];
  const counter = { name: "n", expression: { kind: "column", index: 0, type: INT, at: syntax.at } as const };
  const place: Place = {
    clause: "Generate",
    reference: (reference) => {
      if (reference.kind !== "name" || reference.table)
        refuse("Generate can only read n and its own earlier values", reference.at);
      return columnCalled(reference.name, [counter, ...known]).expression;
    },
    special: (part) => {
      if (part.kind !== "call" || !sameName(part.name.text, "random")) return undefined;
      if (part.args.length > 0)
        refuse("Random takes no arguments", part.at, "For a number below 10, write Floor(Random() * 10).");
      return { kind: "column", index: ++draws, type: { kind: "float", nullable: false }, at: part.at };
    },
  };
  for (const { name, value } of syntax.values) {
    const bound = bindExpression(value, place);
    const column = find(name, columns);
    const isTime = timeField !== null && sameName(name.text, timeField);
    const shape = column?.type ?? (isTime && bound.type.kind !== "timestamp" ? INT : bound.type);
    known.push({ name: column?.name ?? (isTime ? timeField : name.text), expression: castTo(bound, shape) });
  }
  const values = [...columns.map(({ name }) => name), ...(timeField === null ? [] : [timeField])].map((name) => {
    return (
      known.find((value) => value.name === name) ??
      refuse(`Generate gives no value for ${name}`, syntax.at, `Add one, as in n As ${name}.`)
    );
  });
  return { events: syntax.events, draws, values };
}
