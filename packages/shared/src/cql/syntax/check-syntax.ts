import { CqlError } from "../error.ts";
import type { Parameter } from "../script.ts";
import type { CqlDiagnostic } from "../types.ts";
import { splitStatements } from "./parse.ts";

const PARAMETER = /:([A-Za-z_][\w$]*)/g;

/** The faults that a text has whatever its names stand for: the first of each statement. */
export function checkSyntax(text: string): CqlDiagnostic[] {
  // A whole number is the one value that may stand wherever a parameter can.
  const parameters = [...text.matchAll(PARAMETER)].map(([, name]): Parameter => ({
    name,
    type: { kind: "int", nullable: false },
    value: 1,
  }));
  return splitStatements(text, parameters).flatMap((statement) => {
    try {
      statement.parse();
      return [];
    } catch (error) {
      if (!(error instanceof CqlError)) throw error;
      const { from, to } = error.diagnostic.at;
      // The parameter's real value may be one that fits.
      return text.slice(from, to).search(PARAMETER) < 0 ? error.diagnostic : [];
    }
  });
}
