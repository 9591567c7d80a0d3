import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { languageSchema } from "../api/schemas.ts";
import type { Example } from "../api/types.ts";
import { FILE_NAMES } from "../checking/job-checker.ts";
import { EXAMPLES_DIR } from "../locations.ts";

export function readExamples(): Example[] {
  const names = existsSync(EXAMPLES_DIR) ? readdirSync(EXAMPLES_DIR).sort() : [];
  return names.flatMap((name) => {
    const language = languageSchema.options.find((each) => existsSync(join(EXAMPLES_DIR, name, FILE_NAMES[each])));
    if (!language) return [];
    const source = readFileSync(join(EXAMPLES_DIR, name, FILE_NAMES[language]), "utf8");
    return { name, language, summary: summaryOf(source), source };
  });
}

/** On one line: the first paragraph of the `--` comment that opens the file, or else of the first doc comment. */
function summaryOf(source: string): string {
  const comment = /^(?:--.*\n)+/.exec(source)?.[0] ?? /\/\*\*([^]*?)\*\//.exec(source)?.[1] ?? "";
  const [paragraph] = comment
    .replace(/^[ \t]*(\*|--) ?/gm, "")
    .trim()
    .split(/\n\s*\n/);
  return paragraph.replace(/\s+/g, " ");
}
