import type { ColumnDescription } from "@millrace/shared";
import type { Language } from "millrace/router";

export const LANGUAGES: Record<Language, { label: string; fileName: string }> = {
  typescript: { label: "TypeScript", fileName: "job.ts" },
  cql: { label: "CQL", fileName: "job.cql" },
};

/** With each type under the name that the job's language has for it. */
export function columnsIn(language: Language, columns: ColumnDescription[]): ColumnDescription[] {
  if (language === "typescript") return columns;
  return columns.map(({ name, type }) => ({
    name,
    type: type
      .replace(/\?$/, "")
      .replace(/^float$/, "double")
      .replace(/^bool$/, "boolean")
      .toUpperCase(),
  }));
}
