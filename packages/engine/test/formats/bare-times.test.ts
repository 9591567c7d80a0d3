import { describe, expect, test } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { compileJob } from "@millrace/engine";
import { observe } from "../support/run-job.ts";
import { file, live, saved } from "./support.ts";

const column = (name: string, values: unknown[]) => `${name}\n${values.join("\n")}\n`;
const timesOf = async (values: unknown[], options = {}, name = "at") =>
  (await file(column(name, values), { [name]: t.timestamp }, options)).records.map((record) => record[name]);

describe("a bare number in a timestamp column", () => {
  test.each([
    [1_700_000_000, "seconds since 1970: give --time-unit s"],
    [978_310_020.5, "seconds since 1970: give --time-unit s"],
    [1_700_000_000_000_000, "give --time-unit us"],
    ["1700000000000000000", "give --time-unit ns"],
    [20010131, "a date: give --date-order ymd"],
  ])("refuses a file of values like %s", async (value, message) => {
    await expect(timesOf([0, value, value, 7, value])).rejects.toThrow(message);
    await expect(file(`{"at":${value}}`, { at: t.timestamp })).rejects.toThrow(message);
  });

  test.each([
    [{ timeUnit: "s" }, ["1700000000", "1700000000.1239", "-1.0005"], [1_700_000_000_000, 1_700_000_000_123, -1001]],
    [{ timeUnit: "ms" }, ["1700000000", "20010131"], [1_700_000_000, 20_010_131]],
    [{ timeUnit: "us" }, ["1700000000123999", "5"], [1_700_000_000_123, 0]],
    [{ timeUnit: "ns" }, ["1700000000123999999", "-1"], [1_700_000_000_123, -1]],
    [{ dateOrder: "ymd" }, ["20010131"], [Date.UTC(2001, 0, 31)]],
  ])("is settled by %o", async (options, values, times) => {
    expect(await timesOf(values, options)).toEqual(times);
  });

  test("is milliseconds among other ticks, wherever in a file those stand", async () => {
    const ticks = [1_000_000_000, 20_010_131, 1, 2, 3, 1_700_000_000_000];
    expect(await timesOf(ticks)).toEqual(ticks);
  });

  test("is rejected in live input until earlier values have settled it", async () => {
    const { lines, rejected } = await live(column("at", [1e9, 1, 2, 3, 1e9]), { at: t.timestamp });
    expect([lines, rejected.map(({ line }) => line)]).toEqual([[3, 4, 5, 6], [2]]);
  });

  test("may be a spreadsheet's day number if the column is named for dates", async () => {
    await expect(timesOf([36528, 36529], {}, "Order Date")).rejects.toThrow("a spreadsheet's day number");
    expect(await timesOf([36528, 36529])).toEqual([36528, 36529]);
  });

  test("is taken as it is in a CQL time field that is no column", async () => {
    const job = await compileJob({
      source: "Create Stream s (v INT) Timestamp By ts; Select * From s;",
      fileName: "j.cql",
    });
    const inputs = { s: { kind: "file", path: saved("ts,v\n1700000000,1\n") } };
    const { outputs } = await observe(job, { inputs, settings: { threads: 1 } }).result;
    expect(outputs).toEqual({ query1: [{ ts: 1_700_000_000, row: { v: 1 } }] });
  });
});
