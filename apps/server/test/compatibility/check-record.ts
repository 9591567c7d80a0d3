import { readFileSync, writeFileSync } from "node:fs";

/**
 * Compares what the code offers with a record of it, a fact to a line. With `mayAdd` it writes new facts down. It never
 * removes one, so no command can make a break pass.
 */
export function checkRecord(path: string, facts: string[], { mayAdd = false } = {}) {
  const recorded = new Set(readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean));
  const current = new Set(facts);
  const gone = [...recorded].filter((fact) => !current.has(fact));
  const added = [...current].filter((fact) => !recorded.has(fact));
  const changes = [...gone.map((fact) => `- ${fact}`), ...added.map((fact) => `+ ${fact}`)].join("\n");
  if (gone.length > 0) {
    throw new Error(
      `The lines with "-" are promised in ${path}, and no longer hold:\n\n${changes}\n\n` +
        "Keep the old form working beside the new one. If the change can break no user, as with a wider type, " +
        'delete those lines by hand and run "npm run record-api". See docs/compatibility.md.',
    );
  }
  if (added.length === 0) return;
  if (!mayAdd) {
    throw new Error(
      `These are new:\n\n${changes}\n\nIf every later release should keep them, run "npm run record-api" and commit ${path}.`,
    );
  }
  writeFileSync(path, `${[...current].sort().join("\n")}\n`);
}
