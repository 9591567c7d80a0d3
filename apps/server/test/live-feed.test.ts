import { expect, test } from "vitest";
import { LiveFeed } from "../src/runs/live-feed.ts";

test("a tab that falls behind gets each run's latest state", async () => {
  const feed = new LiveFeed();
  const closed = new AbortController();
  const events = feed.subscribe(closed.signal)[Symbol.asyncIterator]();
  expect((await events.next()).value).toEqual({ kind: "connected" });

  feed.publish({ kind: "run", run: { id: 2, status: "finished" } });
  for (let id = 1; id <= 5000; id++) feed.publish({ kind: "run", run: { id: 1, progress: id } });

  expect((await events.next()).value.run).toEqual({ id: 2, status: "finished" });
  expect((await events.next()).value.run).toEqual({ id: 1, progress: 5000 });
  const next = events.next();
  closed.abort();
  expect((await next).done).toBe(true);
});
