import { formatCount } from "@millrace/shared/counts";
import { join } from "node:path";
import { atLeast, atMost, figure, speedRatio, throughputs, type Figure, type Laps, type Section } from "../figures.ts";
import { runCommand, runScript, type FileRun } from "../files/file-runs.ts";
import { writeLedgerFile } from "../files/ledger-file.ts";
import { inFolder } from "../in-folder.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled } from "../workload.ts";

const RACE_EVENTS = 5_000_000;
/** Too many to be kept from the scan, or sorted in memory: a smaller file takes less memory than any larger one. */
const SMALL_FILE_EVENTS = 2_000_000;
const GROWTH = 10;

async function againstScript(folder: string, { rounds, scale }: BenchOptions): Promise<Section> {
  const events = scaled(RACE_EVENTS, scale);
  const input = join(folder, "events.csv");
  await writeLedgerFile(input, events, true);
  const commands: FileRun[] = [];
  const scripts: FileRun[] = [];
  for (let round = 0; round < rounds; round++) {
    commands.push(await runCommand(folder, input));
    scripts.push(await runScript(folder, input));
  }
  checkSameOutput([...commands, ...scripts], "millrace run and the script");

  const lapsOf = (time: "workMs" | "processMs"): Laps => ({
    stage: time,
    events: commands.map(() => events),
    timesMs: { "millrace run": commands.map((run) => run[time]), script: scripts.map((run) => run[time]) },
  });
  return {
    title: `The ledger from a CSV file of ${formatCount(events)} events to a JSON Lines file`,
    notes: [
      "Each round is a fresh process, timed from the first byte read to the last one written. The outputs are identical.",
      "The script splits lines, keeps Maps and calls JSON.stringify. It checks neither values nor order; millrace run does.",
      "Start-up is that of Node, and compiling the job without its type check.",
    ],
    figures: [
      ...throughputs(lapsOf("workMs")),
      speedRatio(lapsOf("workMs"), "millrace run", "script", atLeast(3)),
      { ...speedRatio(lapsOf("processMs"), "millrace run", "script"), name: "the same with start-up" },
    ],
  };
}

async function largerFile(folder: string, { scale }: BenchOptions): Promise<Section> {
  const small = scaled(SMALL_FILE_EVENTS, scale);
  const input = join(folder, "events.csv");
  const runOn = async (events: number, isSorted: boolean): Promise<FileRun> => {
    await writeLedgerFile(input, events, isSorted);
    return runCommand(folder, input);
  };
  const sorted = [await runOn(small, true), await runOn(GROWTH * small, true)];
  const unsorted = [await runOn(small, false), await runOn(GROWTH * small, false)];
  sorted.forEach((run, size) => checkSameOutput([run, unsorted[size]], "the sorted and the unsorted file"));

  const figuresOf = (order: string, [first, larger]: FileRun[]): Figure[] => [
    figure(`${order}, ${formatCount(small)} events`, "MB", [first.peakMb]),
    figure(`${order}, ${formatCount(GROWTH * small)} events`, "MB", [larger.peakMb]),
    figure(`${order}, larger ÷ smaller`, "×", [larger.peakMb / first.peakMb], atMost(1.2)),
  ];
  return {
    title: `Memory with a file ${GROWTH} times larger`,
    notes: ["The peak of resident memory of a whole millrace run of the ledger, with Node itself."],
    figures: [...figuresOf("in order", sorted), ...figuresOf("newest first", unsorted)],
  };
}

function checkSameOutput([first, ...others]: readonly FileRun[], who: string): void {
  if (others.some(({ outputHash }) => outputHash !== first.outputHash)) throw new Error(`${who} give different output`);
}

export const PARTS: readonly Part[] = [inFolder(againstScript), inFolder(largerFile)];
