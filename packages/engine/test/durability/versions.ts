import { diffState } from "@millrace/engine";
import { formatStateDiff } from "@millrace/shared";
import { vi } from "vitest";
import { Recording, scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf } from "../support/run-job.ts";

/** One data directory, on which versions of a job run in turn. A version is a job's body, or a compiled job. */
export class Versions {
  dataDir = scratchFolder();
  recording = new Recording();
  /** The lines of the last deploy's diff. */
  changes = null;

  /** Feeds each stream its events, and leaves the input open. Resolves once the job has taken them all. */
  async start(version, events, { dropData, ...options } = {}) {
    let unread = Object.keys(events).length;
    async function* feed(chunk) {
      yield chunk;
      unread--;
      await new Promise(() => {});
    }
    const inputs = Object.entries(events).map(([name, chunk]) => [name, { kind: "events", events: feed(chunk) }]);
    const run = this.recording.start(await compiled(version), {
      ...this.optionsOf(dropData),
      ...options,
      inputs: { ...Object.fromEntries(inputs), ...options.inputs },
    });
    run.finished.catch(() => {});
    await run.started.catch(() => run.finished);
    await vi.waitUntil(() => unread === 0, { timeout: 60_000, interval: 2 });
    return run;
  }

  async suspend(version, events, options) {
    const run = await this.start(version, events, options);
    run.stop();
    return this.recording.resultOf(run);
  }

  /** The events are the streams' last. */
  async finish(version, inputs, { dropData, ...options } = {}) {
    const given = Object.entries(inputs).map(([name, chunk]) => [name, { kind: "events", events: [chunk] }]);
    const all = { ...this.optionsOf(dropData), ...options, inputs: Object.fromEntries(given) };
    return this.recording.resultOf(this.recording.start(await compiled(version), all));
  }

  async preview(version, params) {
    return linesOf(await diffState(this.dataDir, await compiled(version), params));
  }

  optionsOf(dropData) {
    this.changes = null;
    return { dataDir: this.dataDir, redeploy: { dropData, onDiff: (diff) => (this.changes = linesOf(diff)) } };
  }
}

const compiled = (version) => (typeof version === "string" ? compile(jobOf(version)) : version);
const linesOf = (diff) => formatStateDiff(diff).replace(/ {2,}/g, " ").split("\n");

export const rowsOf = ({ lines }, output) => lines.filter((line) => line.output === output).map(({ row }) => row);
