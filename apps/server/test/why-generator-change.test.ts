import { beforeAll, expect, test } from "vitest";
import { eventually, serve } from "./harness.ts";
import { TOTALS } from "./jobs.ts";

let server;
beforeAll(async () => void (server = await serve()));

const CHANGED = "a generator's settings were changed while it ran";

/** Adds 1 at a time, and then takes away 1,000,000, which aborts. Gives the first abort and the event before it. */
async function overdraw(durable, source = TOTALS) {
  const { data, runs } = server.api;
  const inputs = { entries: { kind: "generator", events: 100_000, rate: 20 } };
  const { id } = await server.start(source, { inputs, durable, settings: { threads: 1 } });
  await eventually(async () => expect((await runs.get.query({ id })).totals.committed).toBeGreaterThan(2));
  await runs.changeGenerator.mutate({ id, stream: "entries", settings: { amount: "-1000000" } });
  const abort = await eventually(async () => {
    const [{ id: name, ts, batch }] = (await data.aborts.query({ runId: id })).aborts;
    return { id: name, ts, batch };
  });
  const { ts } = abort;
  const write = { ts: ts - 1, before: `{"total":${ts - 1}}`, after: `{"total":${ts}}` };
  return { id, abort, write, why: (about) => data.why.query({ runId: id, about }) };
}

test("after a generator's change, only what came before it is replayed from the start", async () => {
  const { id, abort, write, why } = await overdraw(false);
  const answer = await why(abort);
  expect(answer).toMatchObject({ foundIn: "retained", gap: null, rows: [{ writes: [write] }] });
  expect(answer.transaction).toMatchObject({ reason: "overdrawn", event: expect.stringContaining("-1000000") });

  await server.api.runs.stop.mutate({ id });
  await server.runEnded({ id });
  // The set-up alone would have had this event commit.
  expect(await why({ ...abort, batch: null })).toMatchObject({
    transaction: null,
    gap: expect.stringContaining(CHANGED),
  });
  expect(await why({ id: answer.rows[0].writes[0].id, ts: write.ts, batch: null })).toMatchObject({
    foundIn: "replay",
    gap: null,
    transaction: { committed: true, operations: [{ before: write.before, after: write.after }] },
  });
});

test("a durable run's log has a generator's change", async () => {
  const { id, abort, write, why } = await overdraw(true);
  expect(await why({ ...abort, batch: null })).toMatchObject({
    foundIn: "log",
    gap: null,
    transaction: { reason: "overdrawn" },
    rows: [{ writes: [write] }],
  });
  await server.api.runs.stop.mutate({ id });
});

test("with slack, a changed event may overtake an earlier one, so none is replayed from the start", async () => {
  const { id, abort, why } = await overdraw(false, TOTALS.replace('time: "at"', 'time: "at", slack: 2'));
  const [writer] = (await why(abort)).rows[0].writes;
  expect(await why({ id: writer.id, ts: writer.ts, batch: null })).toMatchObject({
    transaction: null,
    gap: expect.stringContaining(CHANGED),
  });
  await server.api.runs.stop.mutate({ id });
});
