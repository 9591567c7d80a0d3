import type { RequestHandler } from "express";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

/**
 * Every view has its own URL, and the one page finds out which it is. The page is built with relative URLs, which would
 * not hold in a deep link, so they get the server's path here.
 */
export function pageRoute(dir: string, basePath: string): RequestHandler {
  return async (_request, response) => {
    const html = await readFile(join(dir, "index.html"), "utf8").catch(() => null);
    if (html === null)
      response.status(503).type("text").send("The web interface has not been built. Run: npm run build\n");
    else response.set("Cache-Control", "no-cache").send(html.replaceAll('="./', `="${basePath}`));
  };
}
