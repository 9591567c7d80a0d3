// What the fixtures' jobs have been given. Fixtures of past releases stay, so what is here must not change.
import { fileURLToPath } from "node:url";

/** Every fixture is written as of this time, and opened an hour later, whatever the date is. */
export const WRITTEN_AT = Date.UTC(2026, 0, 1, 12);

export function clockAt(time) {
  const preload = fileURLToPath(new URL("shifted-clock.cjs", import.meta.url));
  return { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, CLOCK_SHIFT_MS: String(time - Date.now()) };
}

export const minute = (count) => new Date(Date.UTC(2026, 0, 1, 0, count)).toISOString();
export const order = (at, id, customer, cents) => ({ at: minute(at), id, customer, cents });
export const linesOf = (orders) => orders.map((each) => `${JSON.stringify(each)}\n`).join("");

/** Each customer starts with 1,000 cents, so the third order aborts. */
export const IN_SNAPSHOT = [order(0, "o1", "ada", 300), order(1, "o2", "bob", 200), order(2, "o3", "ada", 900)];
export const IN_LOG = [order(3, "o4", "ada", 100)];

export const RUN_COMMAND = [
  ...[
    "run",
    "job.ts",
    "--no-check",
    "--set",
    "credit=1000",
    "--threads",
    "1",
    "--input",
    "orders=-",
    "--format",
    "jsonl",
  ],
  ...["--data-dir", "state", "--snapshot-every", "1h", "--output", "output.jsonl", "--sink", "results=results.jsonl"],
  ...["--archive", "orders=history#flush-every=1h"],
];
