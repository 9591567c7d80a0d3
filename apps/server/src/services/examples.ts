import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Example } from "../api/job-types.ts";
import { languageSchema } from "../api/schemas.ts";
import { FILE_NAMES } from "../checking/job-checker.ts";
import { EXAMPLES_DIR } from "../locations.ts";

/** Each with what gives it away in a job's source. */
const FEATURES = {
  Transactions: /\.transact\(/,
  Aborts: /\babort\(/,
  "Versions of a row": /\bop\.window\(/,
  Deduplication: /\bdedupe\b/,
  "Expiring rows": /\bexpires:/,
  "Continuous queries": /\.query\(|^CREATE QUERY/m,
  Windows: /\[(Range|Rows|Partition) /,
  Patterns: /Match_Recognize/i,
  "Database calls": /\.invoke\(/,
  Partitions: /\bpartitionBy:/,
};

export function readExamples(): Example[] {
  const names = existsSync(EXAMPLES_DIR) ? readdirSync(EXAMPLES_DIR).sort() : [];
  return names.flatMap((name) => {
    const language = languageSchema.options.find((each) => existsSync(join(EXAMPLES_DIR, name, FILE_NAMES[each])));
    if (!language) return [];
    const source = readFileSync(join(EXAMPLES_DIR, name, FILE_NAMES[language]), "utf8");
    const features = Object.entries(FEATURES).flatMap(([feature, sign]) => (sign.test(source) ? feature : []));
    return { name, language, summary: summaryOf(source), features, source };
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
