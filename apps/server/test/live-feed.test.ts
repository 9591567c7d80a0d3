import { expect, test } from "vitest";
import { LiveFeed } from "../src/runs/live-feed.ts";

test("a tab that falls behind gets each run's latest state and a bounded sample of its batches", async () => {
  const feed = new LiveFeed();
  const closed = new AbortController();
  const events = feed.subscribe(closed.signal)[Symbol.asyncIterator]();
  expect((await events.next()).value).toEqual({ kind: "connected" });

  feed.publish({ kind: "run", run: { id: 2, status: "finished" }, batches: [], samples: [] });
  for (let id = 1; id <= 5000; id++)
    feed.publish({ kind: "run", run: { id: 1, progress: id }, batches: [{ id }], samples: [{ id }] });

  expect((await events.next()).value.run).toEqual({ id: 2, status: "finished" });
  const { run, batches, samples } = (await events.next()).value;
  expect([run.progress, batches.length, batches.at(-1).id]).toEqual([5000, 200, 5000]);
  expect(samples).toEqual(batches);
  const next = events.next();
  closed.abort();
  expect((await next).done).toBe(true);
});
