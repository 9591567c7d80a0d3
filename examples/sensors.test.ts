import { compileJob, generateRows, recordAt } from "@millrace/engine";
import { expect, test } from "vitest";
import { outputsOf, pathOf } from "./query-support.ts";

/** A sensor is silent from the first millisecond at which its latest reading is more than a minute old. */
function alertsOf(readings) {
  const end = readings.reduce((latest, { time }) => Math.max(latest, time), 0);
  const latest = new Map();
  const alerts = [];
  const check = (now, { time, sensor, site }) =>
    now > time + 60_001 && alerts.push({ ts: time + 60_001, row: { sensor, site } });
  for (const reading of readings.toSorted((a, b) => a.time - b.time)) {
    if (latest.has(reading.sensor)) check(reading.time, latest.get(reading.sensor));
    latest.set(reading.sensor, reading);
  }
  for (const reading of latest.values()) check(end + 1, reading);
  return alerts.sort((a, b) => a.ts - b.ts);
}

test("sensors raises the alerts that a plain loop finds", async () => {
  const job = await compileJob({ path: pathOf("sensors/job.ts") });
  const { fields, chunks } = generateRows(job, {}, "readings", { kind: "generator" });
  const expected = alertsOf(
    chunks.flatMap((rows) => Array.from({ length: rows.length }, (_, at) => recordAt(fields, rows, at))),
  );
  expect(expected.length).toBeGreaterThan(60);
  expect((await outputsOf(job)).alerts).toEqual(expected);
});
