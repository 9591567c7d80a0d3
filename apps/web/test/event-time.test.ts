import { expect, test } from "vitest";
import { formatEventTime } from "../src/common/event-time.ts";

const timedBy = (...types) => ({
  streams: types.map((type) => ({ columns: [{ name: "at", type }], timeColumn: type && "at" })),
});

test("an event's time is a date only where every stream keeps dates", () => {
  expect(formatEventTime(timedBy("timestamp", "timestamp"), 86_400_001)).toBe("1970-01-02T00:00:00.001Z");
  for (const job of [timedBy("int"), timedBy(null), timedBy("timestamp", "int"), timedBy(), null])
    expect(formatEventTime(job, 17)).toBe("timestamp 17");
  expect(formatEventTime(timedBy("timestamp"), 9e15)).toBe("timestamp 9000000000000000");
});
