import { checkVersion, type Input } from "@millrace/engine";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import type { RunOrder } from "../protocol.ts";
import type { RunFolder } from "../run-folder.ts";

const VERSION = 1;

/** Whether a run has kept to the code and input that it started with, so that a replay gives its transactions. A stored format. */
interface Course {
  version: number;
  /** Of all that decides its results. */
  digest: string;
  /** How it first left that course. */
  departure: Departure | null;
}

const DEPARTURES = {
  restored: "it started from a backup",
  redeployed: "it was redeployed with other code, parameters or input",
  "set-aside": "an event was set aside",
};
type Departure = keyof typeof DEPARTURES;

/** Called by each process of a run, once it has the run's state. */
export function noteStart(folder: RunFolder, { origin, options }: RunOrder, isResumed: boolean): void {
  const { inputs = {}, slackMs, maxOperations, setAside } = options;
  const byName = Object.entries(inputs).sort(([a], [b]) => (a < b ? -1 : 1));
  const deciding = [origin.source, origin.params, byName.map(([name, input]) => [name, withoutPlaceOrPace(input)])];
  const digest = createHash("sha256")
    .update(JSON.stringify([deciding, slackMs, maxOperations]))
    .digest("hex");
  const course = isResumed ? read(folder) : null;
  if (!course) write(folder, { version: VERSION, digest, departure: isResumed ? "restored" : null });
  else if (course.digest !== digest) noteDeparture(folder, "redeployed");
  if (setAside !== undefined) noteDeparture(folder, "set-aside");
}

function noteDeparture(folder: RunFolder, departure: Departure): void {
  const course = read(folder);
  if (course?.departure === null) write(folder, { ...course, departure });
}

/** A clause that says how the run left its course, or null if it hasn't. */
export function departureOf(folder: RunFolder): string | null {
  const course = read(folder);
  if (!course) return "its start was not recorded";
  return course.departure && DEPARTURES[course.departure];
}

/** An upload keeps its id, which ends its path, if the data directory is moved. */
function withoutPlaceOrPace(input: Input): object {
  if (input.kind === "file") return { ...input, path: input.path.split(/[/\\]/).at(-1) };
  return input.kind === "generator" ? { ...input, rate: undefined } : { kind: input.kind };
}

function read({ coursePath }: RunFolder): Course | null {
  if (!existsSync(coursePath)) return null;
  const course = JSON.parse(readFileSync(coursePath, "utf8")) as Course;
  checkVersion(coursePath, course.version, VERSION);
  return course;
}

function write({ coursePath }: RunFolder, course: Course): void {
  writeFileSync(`${coursePath}.part`, JSON.stringify(course), { flush: true });
  renameSync(`${coursePath}.part`, coursePath);
}
