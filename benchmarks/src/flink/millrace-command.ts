import { execFile } from "node:child_process";
import { createReadStream, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Answer, Contender } from "millrace/bench";
import { BagDigest } from "../bag-digest.ts";
import type { Case, Files } from "./cases.ts";

const COMMAND = fileURLToPath(new URL("../../../apps/server/bin/millrace.js", import.meta.url));
const EXAMPLE = new URL("../../../examples/nexmark/job.cql", import.meta.url);
const ISO_TIME = /^\d{4}-\d\d-\d\dT/;

interface OutputLine {
  readonly ts: number;
  readonly row: Readonly<Record<string, unknown>>;
  readonly diff?: number;
}

/** `millrace run` on one query of the nexmark example, in a new process each time. */
export class MillraceCommand implements Contender<Files> {
  readonly name = "Millrace";
  private readonly paths: { job: string; output: string; stats: string };

  constructor(
    private readonly query: Case,
    folder: string,
  ) {
    const pathOf = (extension: string): string => join(folder, `${query.name}.${extension}`);
    this.paths = { job: pathOf("cql"), output: pathOf("jsonl"), stats: pathOf("json") };
    const otherQueries = new RegExp(`^CREATE QUERY (?!${query.name} )[^;]*;`, "gm");
    writeFileSync(this.paths.job, readFileSync(EXAMPLE, "utf8").replace(otherQueries, ""));
  }

  async time({ folder }: Files): Promise<number> {
    const { job, output, stats } = this.paths;
    const inputs = this.query.streams.flatMap((stream) => ["--input", `${stream}=${join(folder, `${stream}.csv`)}`]);
    await promisify(execFile)(process.execPath, [COMMAND, "run", job, ...inputs, "--output", output, "--stats", stats]);
    return 1000 * (JSON.parse(readFileSync(stats, "utf8")) as { seconds: number }).seconds;
  }

  async finish(): Promise<Answer> {
    const digest = new BagDigest();
    for await (const line of createInterface(createReadStream(this.paths.output))) {
      const { ts, row, diff } = JSON.parse(line) as OutputLine;
      const values = Object.values(row).map((value) =>
        typeof value === "string" && ISO_TIME.test(value) ? Date.parse(value) : value,
      );
      digest.add(this.query.isWindowed ? [ts, ...values] : values, diff);
    }
    return { [this.query.name]: digest.toString() };
  }
}
