import { expect, test } from "vitest";
import { eventually, serve } from "./harness.ts";

/** Its results feed a transaction, which needs them in order. */
const DOUBLES = `import { job, t } from "millrace";
export default job("doubles", (j) => {
  const sums = j.table("sums", { key: { id: t.int }, columns: { sum: t.int.default(0) } });
  j.stream("in", { n: t.int })
    .generator("count", { events: 1e9 }, (draw) => ({ n: draw.index }))
    .invoke("double", { sql: "SELECT 2 * :n AS twice", row: { twice: t.int } })
    .transact("add", { access: (op) => ({ add: op.modify(sums, () => 1, (row, { twice }) => (row.sum += twice ?? 0)) }) })
    .output("out");
});`;

test("an invoke operator's scheme changes as it runs, and its history outlasts the server", async () => {
  const first = await serve();
  const { api } = first;
  const { id } = await first.start(DOUBLES, {
    inputs: { in: { kind: "generator", rate: 100 } },
    database: { kind: "embedded", roundTripMs: 3 },
    settings: { scheme: "stsi", threads: 1 },
  });
  const latest = async () => (await api.history.latest.query({ runId: id })).invocations[0];
  await eventually(async () => expect((await latest())?.times).toBeTruthy());
  expect(await latest()).toMatchObject({ target: "sqlite", scheme: "stsi", reason: null, simulatedRoundTripMs: 3 });

  const refused = api.runs.reconfigure.mutate({ id, settings: { scheme: "atsi" } });
  await expect(refused).rejects.toMatchObject({
    data: { code: "BAD_REQUEST" },
    message: expect.stringContaining("atsi"),
  });
  expect(await api.runs.get.query({ id })).toMatchObject({ status: "running", settings: { scheme: "stsi" } });
  const settings = { scheme: "opatsi", maxInFlight: 7 } as const;
  expect((await api.runs.reconfigure.mutate({ id, settings })).settings).toMatchObject(settings);
  await eventually(async () => expect((await latest())?.scheme).toBe("opatsi"));

  await api.runs.stop.mutate({ id });
  const { totals } = await first.runEnded({ id });
  const whole = { runId: id, stepMs: 2 ** 50 };
  const history = await api.history.range.query(whole);
  const schemes = { stsi: expect.any(Number), [settings.scheme]: expect.any(Number) };
  expect(history.points).toMatchObject([{ events: totals.events, invocations: [{ calls: totals.events, schemes }] }]);

  first.child.kill("SIGKILL");
  await first.ended;
  expect(await (await serve(first.cwd)).api.history.range.query(whole)).toEqual(history);
});
