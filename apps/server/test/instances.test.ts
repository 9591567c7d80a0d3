import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSharedFolder, publishStatus } from "@millrace/engine";
import { INSTANCE_STATUS_VERSION } from "@millrace/shared";
import { expect, test } from "vitest";
import { eventually, newDir, serve } from "./harness.ts";

const LEASE_MS = 3_600_000;
const rates = { eventsPerSecond: 12, committedPerSecond: 10, abortedPerSecond: 2 };

/** `epochs` are by partition. */
const statusOf = (name, epochs, more = {}) => ({
  version: INSTANCE_STATUS_VERSION,
  id: name,
  name,
  state: "running",
  startedAtMs: 0,
  atMs: Date.now(),
  leaseMs: LEASE_MS,
  partitions: Object.entries(epochs).map(([partition, epoch]) => ({ partition: Number(partition), epoch, rates })),
  ...more,
});

test("a job's folder is watched for changes of owner, also after a restart", async () => {
  const folder = join(newDir(), "shared");
  let server = await serve();
  const { id: jobId } = await server.api.jobs.create.mutate({ example: "branches" });
  const view = () => server.api.instances.get.query({ jobId });
  const viewIs = (expected) => eventually(async () => expect(await view()).toMatchObject(expected));
  const ownersAre = (...owners) => viewIs({ status: { partitions: owners.map((owner) => owner && { owner }) } });
  expect(await view()).toBeNull();
  await expect(server.api.instances.watch.mutate({ jobId, folder: "shared" })).rejects.toThrow("full path");
  await expect(server.api.instances.watch.mutate({ jobId: 99, folder })).rejects.toThrow("job 99");

  await server.api.instances.watch.mutate({ jobId, folder });
  await viewIs({ folder, status: null, trouble: expect.stringContaining("No instance has used") });
  await openSharedFolder(folder, { name: "branches", partitions: 3, streams: [] });
  await publishStatus(folder, statusOf("a", { 0: 1, 1: 1 }));
  await ownersAre("a", "a", null);
  await publishStatus(folder, statusOf("a", { 0: 1, 1: 1 }, { atMs: Date.now() - 2 * LEASE_MS }));
  await publishStatus(folder, statusOf("b", { 1: 2, 2: 1 }));
  await ownersAre("a", "b", "b");
  const { changes, samples, trouble } = await view();
  expect(changes).toMatchObject([
    { partitions: [1], from: "a", to: "b" },
    { partitions: [2], from: null, to: "b" },
    { partitions: [0, 1], from: null, to: "a" },
  ]);
  expect([samples.at(-1), trouble]).toMatchObject([{ committedPerSecond: 20, abortedPerSecond: 4 }, null]);

  // The silent instance's old report comes to light again, and it has taken nothing back.
  await publishStatus(folder, statusOf("b", {}, { state: "stopped" }));
  await ownersAre("a", "a", null);
  expect((await view()).changes).toEqual(changes);

  server.child.kill();
  await server.ended;
  server = await serve(server.cwd);
  await viewIs({ folder, status: { instances: [{ name: "a", isSilent: true }] }, changes: [] });
  writeFileSync(join(folder, "instances/c.json"), JSON.stringify(statusOf("c", {}, { version: 99 })));
  await viewIs({ status: null, trouble: expect.stringContaining("c.json") });
  await server.api.instances.watch.mutate({ jobId, folder: null });
  expect(await view()).toBeNull();
});
