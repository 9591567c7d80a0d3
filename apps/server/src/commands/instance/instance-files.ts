import type { InstanceStatus } from "@millrace/shared";
import type { ResultFile } from "../../result-file.ts";
import { STANDARD_STREAM, type RunFlags } from "../run/flags/flags.ts";
import { openResult } from "../run/open-result.ts";
import { LineFile } from "./line-file.ts";

export type Destination = "output" | "problems" | "deadLetters" | "dumpState";

/** The results that belong to an instance, and not to a partition. All are opened at once, so a bad path is known early. */
export class InstanceFiles {
  private readonly byPath = new Map<string, LineFile>();
  private readonly paths: Partial<Record<Destination, string>>;
  private readonly state: ResultFile | null;
  private readonly stats: ResultFile | null;

  constructor({ output = STANDARD_STREAM, problems, deadLetters, dumpState, stats }: RunFlags) {
    // Standard output takes whole lines in turn, whatever they are.
    this.paths = { output, problems, deadLetters, dumpState: dumpState === STANDARD_STREAM ? dumpState : undefined };
    for (const path of Object.values(this.paths))
      if (path !== undefined && !this.byPath.has(path)) this.byPath.set(path, new LineFile(path));
    this.state = dumpState === STANDARD_STREAM ? null : replacing(dumpState);
    this.stats = replacing(stats);
  }

  async add(to: Destination, lines: Uint8Array): Promise<void> {
    if (to === "dumpState") this.state?.write(lines);
    await this.byPath.get(this.paths[to] ?? "")?.add(lines);
  }

  async sync(): Promise<void> {
    await Promise.all([...this.byPath.values()].map((file) => file.sync()));
  }

  finish(status: InstanceStatus): void {
    this.state?.finish();
    this.stats?.append(`${JSON.stringify(status, null, 2)}\n`);
    this.stats?.finish();
  }

  abandon(): void {
    this.state?.abandon();
    this.stats?.abandon();
  }
}

function replacing(path: string | undefined): ResultFile | null {
  return path === undefined ? null : openResult(path);
}
