import { databaseUrlProblem, predictInvocation, redactDatabaseUrl, REORDER_QUEUES } from "@millrace/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AdaptiveScheme } from "../../dist/invocation/adaptive-scheme.js";
import { Dispatcher } from "../../dist/invocation/dispatcher.js";
import { decodeReply } from "../../dist/invocation/receipts.js";
import { createReorderQueue } from "../../dist/invocation/reorder/reorder-queue.js";
import { isWrite, parseSql, sqlText } from "../../dist/plan/sql-statement.js";
import { range } from "../support/run-job.ts";

test.each(REORDER_QUEUES)("the %s queue gives up each item at its turn and no sooner", (name) => {
  const numbers = range(700, (n) => n);
  const arbitraries = [fc.shuffledSubarray(numbers, { minLength: 700 }), fc.constantFrom(0, 2 ** 32 - 300)];
  const property = fc.property(...arbitraries, (arrivals, first) => {
    const queue = createReorderQueue(name);
    const arrived = new Set();
    let next = 0;
    for (const number of arrivals) {
      queue.enqueue({ number: first + number });
      arrived.add(number);
      for (; arrived.has(next); next++) if (queue.dequeue(first + next)?.number !== first + next) return false;
      if (queue.dequeue(first + next) !== undefined) return false;
    }
    return next === numbers.length;
  });
  fc.assert(property, { seed: 4, numRuns: 20 });
});

test("whatever finishes when, and however the scheme changes, the dispatcher keeps its bounds, keys and order", () => {
  const step = fc.oneof(
    { weight: 10, arbitrary: fc.record({ key: fc.option(fc.nat(3)) }) },
    { weight: 7, arbitrary: fc.record({ finish: fc.nat() }) },
    fc.record({
      scheme: fc.constantFrom("stsi", "atsi", "opatsi", "opatsi"),
      queue: fc.constantFrom(...REORDER_QUEUES),
    }),
  );
  const met = { reordered: 0, queued: 0, waitedForKey: 0 };
  const bound = fc.integer({ min: 1, max: 8 });
  const property = fc.property(
    fc.array(step, { minLength: 150, maxLength: 200 }),
    bound,
    bound,
    (steps, maxInFlight, maxQueued) => {
      const [running, admitted, released] = [[], [], []];
      const dispatcher = new Dispatcher((ticket) => {
        const { key, number } = ticket.call;
        if (key !== null) expect(admitted.filter((call) => call.key === key && !call.isDone)[0].number).toBe(number);
        running.push(ticket);
      });
      const finish = (at) => {
        const [ticket] = running.splice(at % running.length, 1);
        ticket.call.isDone = true;
        dispatcher.finish(ticket);
        released.push(...dispatcher.takeReleased());
      };
      let mode = { scheme: "opatsi", queue: "ring" };
      for (const next of steps) {
        if (next.scheme) mode = next;
        else if ("finish" in next && running.length > 0) finish(next.finish);
        else if (
          "key" in next &&
          dispatcher.hasRoom(mode.scheme, { reorderQueue: mode.queue, maxInFlight, maxQueued })
        ) {
          if (mode.scheme === "stsi") expect(running).toEqual([]);
          admitted.push({ number: admitted.length, key: next.key, scheme: mode.scheme });
          dispatcher.admit(admitted.at(-1), next.key);
          if (running.at(-1).call !== admitted.at(-1)) met.waitedForKey++;
        }
        expect(running.length).toBeLessThanOrEqual(maxInFlight);
        expect(dispatcher.queueDepth).toBeLessThanOrEqual(maxQueued);
        expect(dispatcher.oldestUnfinished).toBe(admitted.find((call) => !released.includes(call)));
      }
      while (running.length > 0) finish(0);
      expect(released.toSorted((a, b) => a.number - b.number)).toEqual(admitted);
      expect(released.filter(({ number, scheme }, at) => scheme !== "atsi" && number !== at)).toEqual([]);
      met.reordered += released.filter(({ number }, at) => number !== at).length;
      met.queued += dispatcher.peakQueueDepth;
    },
  );
  fc.assert(property, { seed: 4, numRuns: 60 });
  expect(Object.values(met)).not.toContain(0);
});

describe("adaptive", () => {
  const feed = (adaptive, calls, intervalMs) => {
    for (let call = 0; call < calls; call++) {
      adaptive.noteGap(intervalMs(call));
      adaptive.noteCall(6);
    }
    return adaptive.scheme;
  };

  test("follows the model, and stays put between its two thresholds", () => {
    const adaptive = new AdaptiveScheme();
    const schemes = [1, 7, 20, 7, 5, 7].map((intervalMs) => feed(adaptive, 100, () => intervalMs));
    expect(schemes).toEqual(["opatsi", "opatsi", "stsi", "stsi", "opatsi", "opatsi"]);
  });

  test("doesn't flap when the interval does", () => {
    const adaptive = new AdaptiveScheme();
    feed(adaptive, 100_000, (call) => (call % 200 < 150 ? 20 : 1));
    // The interval has crossed both thresholds 1,000 times.
    expect(adaptive.switches).toBeGreaterThan(0);
    expect(adaptive.switches).toBeLessThan(10);
  });

  test("takes no notice of one long pause", () => {
    const adaptive = new AdaptiveScheme();
    feed(adaptive, 1000, (call) => (call === 100 ? 60_000 : 4));
    expect(adaptive.switches).toBe(0);
  });

  test("leaves STSI at a burst, before the mean shows it", () => {
    const adaptive = new AdaptiveScheme();
    expect(feed(adaptive, 50, () => 1000)).toBe("stsi");
    adaptive.noteBacklog(10);
    expect(adaptive.scheme).toBe("opatsi");
  });

  test("equations 1 to 3", () => {
    const at = (intervalMs) => predictInvocation(10, { intervalMs, transactionMs: 2, roundTripMs: 4 });
    expect(at(1)).toEqual({ calls: 10, syncMs: 60, asyncMs: 15, savedMs: 45 });
    expect(at(10)).toEqual({ calls: 10, syncMs: 96, asyncMs: 96, savedMs: 0 });
  });
});

test.each([
  ["SELECT :a, :b_2, :a;  -- done", "SELECT $1, $2, $3", false],
  [`SELECT ':a;', 'it''s :b', ":c", E'\\':d', x::text /* :e */ -- :f\n, $$:g$$, $q$ $$ :h $q$, y[1:n]`, null, false],
  ["SELECT doc ? 'update', replace(a, 'b', 'c') FROM t", null, false],
  [
    "WITH gone AS (DELETE FROM t WHERE k=:é RETURNING *) SELECT 1",
    "WITH gone AS (DELETE FROM t WHERE k=$1 RETURNING *) SELECT 1",
    true,
  ],
  ["select * from t for update", null, true],
  ["SELECT share FROM t WHERE doc ? 'a' AND doc @? '$.a' AND a <@b AND c @@to_tsquery('x')", null, false],
  ["SELECT 1 FROM t FOR KEY SHARE", null, true],
  ["CREATE TRIGGER g AFTER INSERT ON t BEGIN DELETE FROM u; END;", null, true],
])("placeholders and writes are found in %s", (text, expected, writes) => {
  const [statement] = parseSql(text);
  expect([sqlText(statement, "$"), isWrite(statement)]).toEqual([expected ?? text, writes]);
});

test("receipts of version 1 are read, and later ones refused", () => {
  const stored = String.raw`{"version":1,"rowCount":2,"columns":["a","b","c"],"rows":["(,\"\",\"x,\"\"y\\\\)\")",["1",null,2.5]]}`;
  expect(decodeReply(stored).rows).toEqual([
    [null, "", 'x,"y\\)'],
    ["1", null, 2.5],
  ]);
  expect(() => decodeReply('{"version":2}')).toThrow();
});

test.each([
  ["postgres://ann:secret@db:5432/shop?sslmode=require", "postgres://ann:***@db:5432/shop?sslmode=require", true],
  ["postgresql://ann:se:cr@et@db/shop", "postgresql://ann:***@db/shop", true],
  ["postgres://db/shop?user=ann&password=secret&x=1", "postgres://db/shop?user=ann&password=***&x=1", true],
  ["postgres://db/shop?pas%73word=secret", "postgres://db/shop?pas%73word=***", true],
  ["postgres://ann:secret@/shop?host=/run/db", "postgres://ann:***@/shop?host=/run/db", true],
  ["sqlite:shop.db", "sqlite:shop.db", true],
  ["postgres://ann:12/secret@db/shop", "***", false],
  ["postgres://ann:12?secret@db/shop", "***", false],
  ["postgres://ann:secret", "***", false],
  ["mysql://ann:secret@db/shop", "***", false],
])("%s is shown as %s", (url, shown, isValid) => {
  expect(redactDatabaseUrl(url)).toBe(shown);
  expect(databaseUrlProblem(url)).toEqual(isValid ? null : expect.not.stringContaining("secret"));
});
