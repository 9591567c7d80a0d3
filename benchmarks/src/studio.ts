import { chromium, type Browser, type Page } from "@playwright/test";
import { findChromium, startServer } from "../../e2e/support/processes.js";
import { familyOf } from "./processes.ts";

/** The built server and a Chromium beside it. */
export class Studio {
  private constructor(
    readonly server: Awaited<ReturnType<typeof startServer>>,
    private readonly browser: Browser,
  ) {}

  static async open(): Promise<Studio> {
    const server = await startServer();
    try {
      return new Studio(server, await chromium.launch({ executablePath: findChromium() }));
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  /** A page with an empty cache, which has the server's token and nothing else yet. */
  async newPage(): Promise<Page> {
    const page = await this.browser.newPage({ baseURL: this.server.origin, viewport: { width: 1440, height: 900 } });
    await page.request.get(this.server.url);
    return page;
  }

  async query<Result>(route: string, input: object): Promise<Result> {
    return this.call(`${route}?input=${encodeURIComponent(JSON.stringify(input))}`, {});
  }

  async mutate<Result = { id: number }>(route: string, input: object): Promise<Result> {
    return this.call(route, { method: "POST", body: JSON.stringify(input) });
  }

  /** The processor time so far of the server with its jobs, and of the browser. It needs Linux. */
  async processorMs(): Promise<{ server: number; browser: number }> {
    const session = await this.browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    await session.detach();
    return {
      server: familyOf(this.server.pid()).reduce((sum, { processorMs }) => sum + processorMs, 0),
      browser: 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    };
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
  }

  private async call<Result>(path: string, init: RequestInit): Promise<Result> {
    const headers = { authorization: `Bearer ${this.server.token}`, "content-type": "application/json" };
    const response = await fetch(`${this.server.origin}/trpc/${path}`, { headers, ...init });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return ((await response.json()) as { result: { data: Result } }).result.data;
  }
}

export async function openMonitor(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await page.getByRole("region", { name: "Throughput" }).getByRole("img").first().waitFor();
}

/** The page's script heap, nodes and buffers after a collection. */
export async function pageMemoryMb(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const heap = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return (heap.usedSize + heap.embedderHeapUsedSize + heap.backingStorageSize) / 1e6;
}
