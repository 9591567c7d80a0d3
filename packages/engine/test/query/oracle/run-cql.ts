import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileJob, createOutputEncoder, startRun } from "@millrace/engine";

/** Runs CQL on files that hold the given texts, by source name. The output is as the command line prints it. */
export async function runCql(source, texts, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "millrace-cql-"));
  try {
    const inputs = Object.entries(texts).map(([name, text]) => {
      const path = join(folder, `${name}.csv`);
      writeFileSync(path, text);
      return [name, { kind: "file", path }];
    });
    const encode = createOutputEncoder();
    const [chunks, problems] = [[], []];
    const run = startRun(await compileJob({ source, fileName: "job.cql" }), {
      ...options,
      inputs: { ...Object.fromEntries(inputs), ...options.inputs },
      settings: { threads: 1, ...options.settings },
      onOutput: (slices) => void chunks.push(encode(slices)),
      onProblem: (problem) => problems.push(problem),
    });
    const totals = await run.finished;
    const text = Buffer.concat(chunks).toString();
    const lines = text.split("\n").slice(0, -1);
    return { run, totals, problems, text, lines: lines.map((line) => JSON.parse(line)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
