// Installs the npm package as a user would, in empty folders outside the checkout.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { MARKS, SHOP, writeFiles } from "../shop-project.ts";

const CHECKOUT = fileURLToPath(new URL("../../../..", import.meta.url));
const work = mkdtempSync(join(tmpdir(), "millrace-package-"));
const repository = join(work, "repository");
const running = new Set<ReturnType<typeof spawn>>();

const PROGRAM = `import { startJob } from "millrace/engine";
const job = await startJob(new URL("./job.ts", import.meta.url), { dataDir: "state", settings: { threads: 2 } });
const answer = await job.send("orders", { sku: "tea", units: 30 });
console.log(JSON.stringify([answer.outcome, await job.lookup("stock", "tea")]));
await job.stop();
`;

const MISUSE = `import { t } from "millrace";
import { startJob } from "millrace/engine";
import { testJob } from "millrace/testing";
// @ts-expect-error
t.int.default("text");
// @ts-expect-error
void startJob("job.ts", { settings: { threads: "two" } });
// @ts-expect-error
void testJob("job.ts", { event: {} });
`;

/** A shell with one version of Node, and nothing of the workspace's tools or of the npm that runs these tests. */
function shellOf(major) {
  const bin = process.env[`NODE_${major}_BIN`];
  if (!bin) throw new Error("Run these tests with npm run test:package");
  const isInherited = ([name]) =>
    !/^(npm_(?!config_)|npm_config_(local_prefix|user_agent)|VITEST|MILLRACE|NODE_(ENV|PATH)$)/.test(name);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(isInherited)),
    PATH: [bin, ...process.env.PATH.split(delimiter).filter((dir) => !dir.includes("node_modules"))].join(delimiter),
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    NO_COLOR: "1",
  };
  const start = (cwd, command, ...args) => {
    const child = spawn(command, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    running.add(child);
    const printed = { stdout: "", stderr: "" };
    for (const name in printed) child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
    const ended = once(child, "close").finally(() => running.delete(child));
    return { child, printed, ended };
  };
  const run = async (cwd, ...words) => {
    const { printed, ended } = start(cwd, ...words);
    const [status] = await ended;
    expect(status, `${words.join(" ")}\n${printed.stdout}${printed.stderr}`).toBe(0);
    return printed.stdout;
  };
  return { start, run };
}

function folder(...names) {
  mkdirSync(join(work, ...names), { recursive: true });
  return join(work, ...names);
}

/** Of the files as they are now, committed or not. */
function makeRepository() {
  const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  const paths = git(CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths)
    if (path && existsSync(join(CHECKOUT, path))) cpSync(join(CHECKOUT, path), join(repository, path));
  git(repository, "init", "--quiet");
  git(repository, "add", ".");
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  git(repository, ...author, "commit", "--quiet", "--message", "Test");
}

let tarball;

beforeAll(() => {
  makeRepository();
  // It is made while the installs from git are.
  tarball = shellOf(20)
    .run(repository, "npm", "pack", "--pack-destination", work)
    .then((printed) => join(work, printed.trim().split("\n").at(-1)));
  tarball.catch(() => {});
});

afterAll(async () => {
  await Promise.all([...running].map((child) => child.kill("SIGKILL") && once(child, "exit")));
  rmSync(work, { recursive: true, force: true, maxRetries: 5 });
});

describe.concurrent.for([
  ["git URL", 20],
  ["git URL", 24],
  ["tarball", 20],
  ["tarball", 24],
])("installed from a %s on Node %i", ([origin, major]) => {
  const dir = folder(`${origin} ${major}`, "project");
  const command = join(dir, "node_modules/.bin/millrace");
  let shell;
  const millrace = (...args) => shell.run(dir, command, ...args);

  beforeAll(async () => {
    shell = shellOf(major);
    expect(await shell.run(dir, "node", "--version")).toMatch(`v${major}.`);
    const spec = origin === "tarball" ? await tarball : `git+${pathToFileURL(repository)}`;
    await shell.run(dir, "npm", "install", "--prefix", ".", spec);
    await millrace("init");
  });

  test.sequential(
    "the project that init starts passes its test and its type check, and embeds the engine",
    async () => {
      // A new package.json names the tarball, which is quick to install again. From git that would be another build.
      const project = origin === "tarball" ? folder(`${origin} ${major}`, "another") : dir;
      const advice = await millrace("init", project);
      const [, words] = /^ {2}npm (install.*)$/m.exec(advice);
      await shell.run(project, "npm", ...words.replaceAll('"', "").split(" "));
      writeFiles(project, { "program.mjs": PROGRAM, "misuse.ts": MISUSE });

      expect(await shell.run(project, "npx", "--no", "vitest", "run")).toMatch(/Tests +1 passed/);
      await shell.run(project, "npx", "--no", "tsc");
      expect(JSON.parse(await shell.run(project, "node", "program.mjs"))).toEqual([
        "replied",
        { sku: "tea", units: 70 },
      ]);
      const sql = ["sql", "--data-dir", join(project, "state"), "--output-format", "csv", "SELECT units FROM stock"];
      expect(await millrace(...sql)).toMatch(/units\s+70/);
    },
  );

  test.sequential("it has its licences, and runs examples with queries and with a database", async () => {
    const read = (path) => readFileSync(join(dir, "node_modules/millrace", path), "utf8");
    expect(read("LICENSE")).toContain("Apache License");
    expect(read("dist/THIRD-PARTY-NOTICES.txt")).toMatch(/SIL OPEN FONT LICENSE[^]*\nmonaco-editor [^]*\nreact-dom /);
    for (const example of ["auction/job.cql", "enrich/job.ts"]) {
      const printed = await millrace(
        "run",
        `node_modules/millrace/examples/${example}`,
        "--events",
        "200",
        "--no-check",
      );
      expect(JSON.parse(printed.split("\n")[0])).toHaveProperty("row");
    }
  });

  test.sequential("it serves the interface, checks and runs a job, and takes a deploy", async () => {
    const server = shell.start(folder(`${origin} ${major}`, "server"), command, "serve", "--port", "0");
    const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 100 });
    const url = new URL(await eventually(() => /http:\S+/.exec(server.printed.stdout)[0]));
    const request = async (path, body?, token = url.searchParams.get("token")) => {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(new URL(path, url), {
        headers,
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      expect(response.status, path).toBe(200);
      return response;
    };
    const api = async (procedure, body?) => (await (await request(`/trpc/${procedure}`, body)).json()).result.data;

    const page = await (await request("/")).text();
    const assets = [...page.matchAll(/"([^"]*assets\/[^"]+\.(js|css))"/g)];
    expect(new Set(assets.map(([, , kind]) => kind))).toEqual(new Set(["js", "css"]));
    for (const [, path, kind] of assets) {
      const response = await request(path);
      expect(response.headers.get("content-type")).toContain(kind === "js" ? "javascript" : "css");
      expect(await response.text()).not.toBe("");
    }
    expect((await api("typeFiles")).map(({ path }) => path)).toContain("node_modules/millrace/api/job.d.ts");

    const { id: jobId, source } = await api("jobs.create", { example: "fleet" });
    const { diagnostics } = await api("jobs.check", { source: source.replace("flight.origin", "flight.source") });
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining("'source' does not exist") }]);
    const { id } = await api("runs.start", { jobId, inputs: { flights: { kind: "generator", events: 500 } } });
    await eventually(async () =>
      expect(await api(`runs.get?input={"id":${id}}`)).toMatchObject({
        status: "finished",
        totals: { outputRows: 500 },
      }),
    );

    const shop = writeFiles(folder(`${origin} ${major}`, "shop"), SHOP);
    expect(await millrace("deploy", join(shop, "shop.ts"), "--server", url.href)).toContain("Deployed shop");
    const deployed = (await api("jobs.list")).find(({ name }) => name === "shop");
    const { secret } = await api("tokens.create", { jobId: deployed.id, label: "test", scope: "ingest" });
    expect(await (await request("/jobs/shop/streams/sales", { sku: "tea" }, secret)).json()).toEqual({
      total: 250,
      marks: MARKS,
    });
    await millrace("stop", "shop", "--server", url.href);
    expect(await millrace("status", "--server", url.href)).toMatch(/fleet +finished[^]*shop +stopped/);

    server.child.kill("SIGTERM");
    expect(await server.ended).toEqual([0, null]);
  });
});
