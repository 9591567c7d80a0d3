import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { recordAt, startRun } from "@millrace/engine";
import { onTestFinished } from "vitest";
import { FaultyDisk, seededRandom } from "./faulty-disk.ts";
import { eventsInput } from "./run-job.ts";

/** A folder that goes when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "millrace-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gathers what the runs of one data directory report, each thing once: a resumed run cuts it back to its snapshot. */
export class Recording {
  /** `{ output, ts, row }`, with `diff` for a relation. */
  lines = [];
  problems = [];

  /** Starts a run, serial unless the options say otherwise. An input may be an array of events, which restarts. */
  start(compiled, { inputs = {}, chunk = 10, onOpen, onOutput, onProblem, ...options } = {}) {
    const given = Object.entries(inputs).map(([name, input]) => [
      name,
      Array.isArray(input) ? { ...eventsInput(input, chunk), restarts: true } : input,
    ]);
    return startRun(compiled, {
      ...options,
      settings: { strategy: "serial", threads: 1, ...options.settings },
      inputs: Object.fromEntries(given),
      onOpen: (durability) => {
        const restore = ([lines, problems]) => {
          if (lines > this.lines.length) throw new Error("The snapshot is ahead of the output");
          [this.lines.length, this.problems.length] = [lines, problems];
        };
        const save = () => [this.lines.length, this.problems.length];
        if (!durability.keep("recording", { save, restore })) restore([0, 0]);
        return onOpen?.(durability);
      },
      onOutput: (slices) => {
        for (const { output, fields, rows, from, to } of slices) {
          for (let at = from; at < to; at++) {
            const line = { output, ts: rows.time[at], row: recordAt(fields, rows, at) };
            this.lines.push(rows.diff ? { ...line, diff: rows.diff[at] } : line);
          }
        }
        return onOutput?.(slices);
      },
      onProblem: (problem) => {
        this.problems.push(problem);
        onProblem?.(problem);
      },
    });
  }

  /** All that must be the same after any crash. Problems of different operators have no order, so they are sorted. */
  async resultOf(run) {
    const { seconds: _seconds, batches: _batches, ...totals } = await run.finished;
    return {
      lines: [...this.lines],
      problems: this.problems.map((problem) => JSON.stringify(problem)).sort(),
      state: Object.fromEntries(run.tables().map((table) => [table.name, [...table.rows()]])),
      totals,
    };
  }
}

/** The result of a volatile run, to compare with that of `runWithCrashes`. */
export function runClean(compiled, options = {}) {
  const recording = new Recording();
  return recording.resultOf(recording.start(compiled, typeof options === "function" ? options(0) : options));
}

/**
 * Runs a job durably to its end, through power cuts, kills and suspensions at seeded moments, with snapshots in between.
 * `options` are those of `Recording.start`, or a function that makes them for each attempt. `result` equals that of
 * `runClean`; `seen` counts what happened, so that a test can show that it reached it.
 */
export async function runWithCrashes(compiled, options = {}, { seed = 1, crashes = 5, dataDir, onStart } = {}) {
  dataDir ??= scratchFolder();
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const recording = new Recording();
  const seen = { crashes: 0, suspensions: 0, snapshots: 0, resumedMidway: 0, replays: 0 };
  for (let attempt = 0; ; attempt++) {
    const disk = new FaultyDisk(seed * 1000 + attempt);
    const fate = attempt < crashes ? ["cutPower", "cutPower", "kill", "stop"][below(4)] : null;
    const given = typeof options === "function" ? options(attempt) : options;
    const run = recording.start(compiled, {
      snapshotEveryMs: [0, 0, 2, 60_000][below(4)],
      ...given,
      dataDir,
      disk,
      onOpen(durability) {
        durability.afterSnapshot(() => seen.snapshots++);
        return given.onOpen?.(durability);
      },
    });
    // Most blows fall while the job runs, and some while it opens or recovers.
    let [isCounting, callsLeft] = [below(6) === 0, 1 + below(40)];
    disk.beforeCall = () => {
      if (fate === null || !isCounting || --callsLeft !== 0) return;
      if (fate === "stop") return run.stop();
      disk[fate]();
      run.abort(new Error("The test has crashed the job"));
    };
    run.started.then(
      () => {
        isCounting = true;
        if (run.totals().events > 0) seen.resumedMidway++;
        if (run.durability().entriesToReplay > 0) seen.replays++;
      },
      () => {},
    );
    onStart?.(run, attempt);
    try {
      await run.finished;
    } catch (error) {
      if (!disk.isDead) throw error;
      seen.crashes++;
      continue;
    }
    if (run.durability().state === "finished") return { result: await recording.resultOf(run), seen, run, dataDir };
    seen.suspensions++;
  }
}
