import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, cellsOf, expect, expectAccessible, figure, tab } from "./support/fixtures.ts";
import { startCluster, type Cluster } from "./support/instances.ts";
import { ROOT } from "./support/processes.js";

const sourceOf = (example: string): string => readFileSync(join(ROOT, "examples", example, "job.ts"), "utf8");

/** A branch of each partition. */
const BRANCHES = [2, 4, 20, 7, 17, 16, 5, 1];
/** Sixteen threads start, and leases run out. */
const SLOWLY = { timeout: 120_000 };

const test = base.extend<{ cluster: Cluster }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  cluster: async ({}, use, info) => {
    const cluster = await startCluster();
    await use(cluster);
    await info.attach("instances", { body: cluster.log() });
    await cluster.remove();
  },
});

/** In each partition, three transfers commit, one crosses and one overdraws. */
async function transfer(cluster: Cluster, at: number): Promise<void> {
  for (const [partition, branch] of BRANCHES.entries()) {
    const plain = { at, id: 0, branch, from: 1, toBranch: branch, to: 2, cents: 1 };
    const crossing = { ...plain, toBranch: BRANCHES[(partition + 1) % 8] };
    for (const event of [plain, plain, plain, crossing, { ...plain, cents: 1e9 }])
      await cluster.publish(partition, event);
  }
}

test("a job without partitions has no tab of instances, and its page says why", async ({ page, openJob }) => {
  const path = await openJob("whole", sourceOf("fleet"));
  await page.goto(path.replace(/edit$/, "instances"));
  await expect(page.getByText("This job has no partitions")).toBeVisible();
  await expect(tab(page, "HTTP")).toBeVisible();
  await expect(tab(page, "Instances")).toHaveCount(0);
});

test("two instances share the partitions, and one takes over from the other", async ({ page, openJob, cluster }) => {
  test.setTimeout(480_000);
  const table = (name: string) => page.getByRole("table", { name, exact: true });
  const columnsOf = async (name: string, ...columns: number[]): Promise<string[]> =>
    (await cellsOf(table(name))).map((cells) => columns.map((column) => cells[column]).join(" "));
  const owners = async (): Promise<string[]> => (await columnsOf("Partitions", 1, 2)).sort();
  const times = (count: number, text: string): string[] => Array<string>(count).fill(text);
  const expectCounts = async (rounds: number): Promise<void> => {
    const each = `0 ${3 * rounds} ${2 * rounds} ${rounds}`;
    await expect.poll(() => columnsOf("Partitions", 4, 5, 6, 7), SLOWLY).toEqual(times(8, each));
    await expect(figure(page, "Committed")).toHaveText(`${24 * rounds}`);
    await expect(figure(page, "Crossed partitions")).toHaveText(`${8 * rounds}`);
  };

  await openJob("branches", sourceOf("branches"));
  await tab(page, "Instances").click(SLOWLY);
  await expect(page.getByRole("heading", { name: "No instances are watched yet" })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Shared folder").fill(cluster.folder);
  await page.getByRole("button", { name: "Watch", exact: true }).click();
  await expect(page.getByRole("heading", { name: "No instance is reporting" })).toBeVisible();
  await expect(page.locator("pre")).toHaveText(
    `millrace instance branches.ts --data-dir ${cluster.folder} --input 'transfers=nats://localhost/transfers.{partition}'`,
  );

  const [north, south] = [cluster.start("north"), cluster.start("<b>south")];
  await expect.poll(owners, SLOWLY).toEqual([...times(4, "Running <b>south"), ...times(4, "Running north")]);
  await transfer(cluster, Date.UTC(2020, 0, 1));
  await expectCounts(1);
  await expect(figure(page, "Live instances")).toHaveText("2");
  expect((await columnsOf("Aborts", 1, 2)).sort()).toEqual(["crosses partitions: accounts 8", "insufficient funds 8"]);
  await expectAccessible(page);

  south.kill("SIGKILL");
  await transfer(cluster, Date.UTC(2020, 0, 2));
  await expect.poll(owners, SLOWLY).toEqual(times(8, "Running north"));
  await expectCounts(2);
  await page.reload();
  await expect.poll(() => columnsOf("Instances", 1, 2)).toEqual(["Silent None", "Running 0–7"]);
  expect((await columnsOf("Changes of owner", 2, 3))[0]).toBe("<b>south north");

  north.kill("SIGKILL");
  await expect(page.getByText("No live instance has partitions 0–7")).toBeVisible();
  expect(await owners()).toEqual(times(8, "Stale north"));
  await expect(figure(page, "Partitions running")).toHaveText("0 of 8");
  await expect(figure(page, "Lag")).toHaveText("–");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Set up…" }).click();
  await page.getByRole("button", { name: "Stop watching" }).click();
  await expect(page.getByRole("heading", { name: "No instances are watched yet" })).toBeVisible();
});
