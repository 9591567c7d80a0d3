import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { newDir } from "../harness.ts";
import { clockAt, order, WRITTEN_AT } from "./story.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));
export const RELEASES = readdirSync(FIXTURES);

export function copyOf(release: string, part = "") {
  const dir = newDir();
  cpSync(join(FIXTURES, release, part), dir, { recursive: true });
  return dir;
}

/** Idempotency keys last a day. */
export const anHourLater = () => clockAt(WRITTEN_AT + 3_600_000);

export const parseLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The first repeats an order of the fixture, and the last comes after two of its receipts have expired. */
export const LATER = [
  order(4, "o1", "ada", 300),
  order(5, "o5", "ada", 50),
  order(9, "o6", "bob", 10),
  order(62, "o7", "bob", 1),
];

const result = (id, left, earlier, duplicate = false) => ({ id, left, earlier, duplicate });
const spent = (customer, ...sums) => sums.map((cents) => ({ customer, cents }));

/** What the shop puts out from its first order to the last of LATER, worked out from the orders and not by a run. */
export const OUTPUTS = {
  results: [
    ...[result("o1", 700, 0), result("o2", 800, 0), result("o3", null, null), result("o4", 600, 1)],
    ...[result("o1", 700, 0, true), result("o5", 550, 2), result("o6", 790, 1), result("o7", 789, 0)],
  ],
  booked: ["o1", "o2", "o4", "o5", "o6"].map((id, before) => ({ id, sold: before + 1 })),
  expired: [{ id: "o1" }, { id: "o2" }],
  spending: [
    ...[...spent("ada", 300), ...spent("bob", 200), ...spent("ada", 1200, 1300, 1600, 1650), ...spent("bob", 210)],
    // The orders leave the window.
    ...[...spent("ada", 1350), ...spent("bob", 10), ...spent("ada", 450, 350, 50)],
  ],
};

/** The rows of each output, without the last order's booking and sum, which may wait for its instant to end. */
export function outputsIn(text: string) {
  const outputs: Record<string, object[]> = {};
  for (const { stream, ts, row } of parseLines(text))
    if (stream === "results" || ts < Date.parse(LATER.at(-1).at)) (outputs[stream] ??= []).push(row);
  return outputs;
}

export const ARCHIVED_IDS = "SELECT string_agg(id, ' ' ORDER BY \"at\") AS ids FROM orders";
