import type { SourceGenerator } from "@millrace/shared/cql";
import type { Draw } from "../../../generators/draw.ts";
import type { GeneratorPlan } from "../../../plan/plan.ts";
import type { RowFunction } from "../../../query/expressions/index.ts";

/** A GENERATE clause as a generator. `names` are those of the fields that its values fill. */
export function generatorOf(
  { events, draws, values }: SourceGenerator,
  names: readonly string[],
  timeField: string | null,
): GeneratorPlan {
  let evaluate: RowFunction;
  const given = new Array<number>(1 + draws).fill(0);
  return {
    name: "generate",
    events,
    settings: [],
    async load(): Promise<void> {
      const { compileRowFunction } = await import("../../../query/expressions/index.ts");
      evaluate = compileRowFunction(values.map(({ expression }) => expression));
    },
    make(draw: Draw): object {
      given[0] = draw.index;
      for (let at = 1; at <= draws; at++) given[at] = draw.float();
      const made = evaluate(given, NaN);
      if (!Array.isArray(made)) throw new Error(made.message);
      const row: Record<string, unknown> = {};
      for (let at = 0; at < made.length; at++) row[names[at]] = made[at];
      if (timeField !== null && row[timeField] !== null) row[timeField] = Number(row[timeField]);
      return row;
    },
  };
}
