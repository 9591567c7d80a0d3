// A folder in which a page's snippets run, as a reader's project with Millrace installed.
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect } from "vitest";
import { newDir, serve } from "../harness.ts";
import { CHECKOUT } from "./pages.ts";

export const ADDRESS_IN_MANUAL = "127.0.0.1:4747";

/** Type checks are remembered here, for all pages. */
const CACHE = newDir();

/** Nothing is installed or downloaded, and an error status from a server fails the script. */
const PRELUDE = `set -euo pipefail
exec 2>&1
millrace() { node "$CHECKOUT/apps/server/bin/millrace.js" "$@"; }
vitest() { node "$CHECKOUT/node_modules/vitest/vitest.mjs" "$@"; }
npx() { "$@"; }
npm() { echo "A snippet with npm needs not-run"; return 1; }
curl() { command curl --silent --show-error --fail-with-body --noproxy '*' "$@"; }
`;

export class Project {
  readonly dir = newDir();
  readonly env: Record<string, string> = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    CHECKOUT,
    XDG_CACHE_HOME: CACHE,
    NO_COLOR: "1",
  };
  server?: Awaited<ReturnType<typeof serve>>;

  constructor() {
    for (const path of ["node_modules/vitest", "node_modules/vega-datasets", "node_modules/@types"]) this.link(path);
    // As scripts/assemble.js lays the package out.
    this.link("apps/server", "node_modules/millrace/dist/server");
    copyFileSync(join(CHECKOUT, "package.json"), this.path("node_modules/millrace/package.json"));
    // vitest leaves an installed package to Node, but would transform one that is linked.
    const test = { server: { deps: { external: ["/dist/"] } }, testTimeout: 60_000 };
    this.write("vitest.config.mjs", `export default ${JSON.stringify({ test })};`);
  }

  path(name: string) {
    return join(this.dir, name);
  }

  link(pathInCheckout: string, name = pathInCheckout) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    symlinkSync(join(CHECKOUT, pathInCheckout), this.path(name));
  }

  write(name: string, text: string) {
    writeFileSync(this.path(name), text);
  }

  async serve(env = {}) {
    this.server = await serve(this.dir, [], env);
    return this.server;
  }

  /** Puts this project's own server in the place of the one that the manual shows. */
  localize(text: string) {
    if (!text.includes(ADDRESS_IN_MANUAL)) return text;
    expect(this.server, "The page's set-up must start a server").toBeDefined();
    return text.replaceAll(ADDRESS_IN_MANUAL, this.server.url.host);
  }

  /** Gives all that the script printed. It must succeed. */
  async run(script: string) {
    const options = { cwd: this.dir, env: this.env, maxBuffer: 2 ** 30, timeout: 110_000 };
    const { error, printed } = await new Promise<{ error; printed: string }>((resolve) => {
      execFile("bash", ["--norc", "-c", PRELUDE + script], options, (error, printed) =>
        resolve({ error, printed }),
      ).stdin.end();
    });
    expect(error && (error.code ?? error.signal), `${script}\n${printed.slice(-2000)}`).toBeNull();
    return printed;
  }
}
