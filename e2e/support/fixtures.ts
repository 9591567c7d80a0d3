import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { startServer } from "./processes.js";

export { expect };

type Server = Awaited<ReturnType<typeof startServer>>;

interface Fixtures {
  server: Server;
  /** Creates a job from a source, opens its editor and gives that page's path. */
  openJob: (name: string, source: string) => Promise<string>;
  /** What the page did wrong. A test fails unless this ends up empty. */
  faults: string[];
}

export const test = base.extend<Fixtures, { serverFor: (file: string) => Promise<Server> }>({
  // Each file has a server of its own, so that none depends on what another has left behind.
  serverFor: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      let current: { file: string; server: Server } | undefined;
      await use(async (file) => {
        if (current?.file === file) return current.server;
        await current?.server.stop();
        current = { file, server: await startServer() };
        return current.server;
      });
      await current?.server.stop();
    },
    { scope: "worker" },
  ],

  server: async ({ serverFor }, use, { file }) => use(await serverFor(file)),

  baseURL: ({ server }, use) => use(server.origin),

  faults: [
    async ({ context, page, server }, use) => {
      const faults: string[] = [];
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (failure) => faults.push(String(failure.error().stack)));
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== server.origin) faults.push(`Outside request: ${request.url()}`);
      });
      await page.goto(`/?token=${server.token}`);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  openJob: ({ page }, use) =>
    use(async (name, source) => {
      const response = await page.request.post("/trpc/jobs.create", { data: { name, source } });
      await expect(response).toBeOK();
      const path = `/jobs/${(await response.json()).result.data.id}/edit`;
      await page.goto(path);
      await expect(codeOf(page)).toContainText("import");
      return path;
    }),
});

export function codeOf(page: Page): Locator {
  return page.locator(".monaco-editor .view-lines").first();
}

export function tab(page: Page, name: string): Locator {
  return page.getByRole("navigation", { name: "Job" }).getByRole("link", { name });
}

export function panel(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function runStatus(page: Page): Locator {
  return page.getByRole("status", { name: "Run status" });
}

/** One of the monitor's headline figures. */
export function figure(page: Page, name: string): Locator {
  return page.getByRole("group", { name, exact: true }).locator("p").last();
}

export async function openRunDialog(page: Page): Promise<Locator> {
  await page.getByRole("button", { name: "Run…" }).click();
  return page.getByRole("dialog");
}

export async function upload(page: Page, stream: string, file: Parameters<Locator["setInputFiles"]>[0]): Promise<void> {
  const choosing = page.waitForEvent("filechooser");
  await page
    .getByRole("group", { name: `Stream ${stream}` })
    .getByRole("button", { name: "Upload a file" })
    .click();
  await (await choosing).setFiles(file);
  await expect(page.getByLabel(`Input of ${stream}`)).toHaveValue(/^upload:/);
}

/** The text of each cell in a table's body. */
export function cellsOf(table: Locator): Promise<string[][]> {
  return table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}

/** Fails if the page, as it is now, has a serious or critical fault of accessibility. */
export async function expectAccessible(page: Page): Promise<void> {
  // Colours that are fading in would be judged by their contrast on the way.
  await page.waitForFunction(() =>
    document.getAnimations().every((motion) => !(motion instanceof CSSTransition) || motion.playState !== "running"),
  );
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}

export async function call(page: Page, route: string, data: object) {
  const response = await page.request.post(`/trpc/${route}`, { data });
  await expect(response).toBeOK();
  return (await response.json()).result.data;
}
