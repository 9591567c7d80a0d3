import { VertexState } from "@millrace/shared";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newDir, serve } from "./harness.ts";
import { TOTALS } from "./jobs.ts";

test("a batch opens and replays with the code that ran it, while the run goes on under other code", async () => {
  const server = await serve();
  const { api } = server;
  const path = join(newDir(), "entries.csv");
  writeFileSync(path, "at,name,amount\n1,ann,5\n");
  const run = await server.start(TOTALS, { inputs: { entries: { kind: "follow", path } }, settings: { threads: 1 } });
  const { id } = run;
  await server.runIs(run, { totals: { committed: 1 } });
  const doubled = TOTALS.replace("row.total += amount", "row.total += 2 * amount");
  const { version } = await api.jobs.save.mutate({ id: run.jobId, source: doubled, version: 1 });
  await api.runs.redeploy.mutate({ id, version });
  appendFileSync(path, "2,ann,1\n");
  await server.runIs(run, { totals: { committed: 2 } });

  expect(await api.runs.retained.query({ id })).toEqual([1, 2]);
  expect(await api.batches.summary.query({ runId: id, batch: 1 })).toMatchObject({ jobVersion: 1, source: TOTALS });
  expect(await api.batches.summary.query({ runId: id, batch: 2 })).toMatchObject({
    jobVersion: version,
    source: doubled,
  });
  const parts = await Promise.all([1, 2].map((batch) => api.batches.part.query({ runId: id, batch })));
  expect(parts.map(({ vertices }) => vertices[0].after)).toEqual(['{"total":5}', '{"total":7}']);

  const replay = { runId: id, batch: 2, strategy: "dfs/op/lazy", threads: 2 };
  expect(await api.batches.replay.query(replay)).toMatchObject({
    threads: 2,
    changes: { state: [VertexState.executed] },
  });
  expect(await server.download(`/downloads/${id}/state?format=csv`)).toBe("name,total\r\nann,7\r\n");
  expect(await api.batches.replay.query({ ...replay, batch: 3 })).toBeNull();
  await expect(api.batches.replay.query({ ...replay, strategy: "adaptive" })).rejects.toThrow("strategy");
});
