import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { startServer } from "./processes.js";

export { expect };

type Server = Awaited<ReturnType<typeof startServer>>;

interface Fixtures {
  /** Creates a job from a source, opens its editor and gives that page's path. */
  openJob: (name: string, source: string) => Promise<string>;
  /** What the page did wrong. A test fails unless this ends up empty. */
  faults: string[];
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],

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
