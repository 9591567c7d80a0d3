import type { SqlType } from "@millrace/shared/cql";
import { Misfit } from "../../columns/conform.ts";

/** Takes cells that aren't NULL, and gives a cell or a Misfit. */
export type ScalarFunction = (...cells: never[]) => unknown;

export type FunctionTable = Readonly<Record<string, ScalarFunction | undefined>>;

/** Functions that first prepare their literal arguments. An argument that isn't a literal is undefined. */
export type SpecializingTable = Readonly<
  Record<string, ((literals: readonly unknown[], first: SqlType) => ScalarFunction) | undefined>
>;

/** For functions whose text can outgrow the longest string, or whose search can outgrow its stack. */
export function withinLimits<Cells extends unknown[]>(
  apply: (...cells: Cells) => unknown,
): (...cells: Cells) => unknown {
  return (...cells) => {
    try {
      return apply(...cells);
    } catch (error) {
      if (error instanceof RangeError) return new Misfit("The text is too long");
      throw error;
    }
  };
}

/** A text as a message shows it. */
export function shown(text: string): string {
  return `'${text.length > 40 ? `${text.slice(0, 40)}…` : text}'`;
}
