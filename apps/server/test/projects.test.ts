import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launch, newDir, serve } from "./harness.ts";
import { TOTALS } from "./jobs.ts";
import { MARKS, SHOP, writeFiles } from "./shop-project.ts";

const millrace = (cwd, args, env = {}) => launch(args, cwd, { MILLRACE_SERVER: undefined, ...env }).ended;
const read = (dir, name) => readFileSync(join(dir, name), "utf8");
const edit = (dir, name, from, to) => writeFiles(dir, { [name]: read(dir, name).replace(from, to) });
const rowsOf = (stdout) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).row);

describe("init", () => {
  test("starts a project whose job runs", async () => {
    const dir = newDir();
    expect(await millrace(dir, ["init", "My Shop"])).toMatchObject({ status: 0, stderr: "" });
    const project = join(dir, "My Shop");
    expect(readdirSync(project).sort()).toEqual([
      ".gitignore",
      "job.test.ts",
      "job.ts",
      "package.json",
      "tsconfig.json",
    ]);
    expect(JSON.parse(read(project, "package.json"))).toMatchObject({
      name: "my-shop",
      devDependencies: { vitest: expect.any(String) },
    });
    const { status, stdout, stderr } = await millrace(project, ["run", "job.ts"]);
    expect(status, stderr).toBe(0);
    expect(rowsOf(stdout)).toHaveLength(10);
  });

  test("overwrites nothing, and says what is left to install", async () => {
    const own = { "job.ts": "mine", "package.json": '{"dependencies":{"millrace":"1","typescript":"6"}}' };
    const dir = writeFiles(newDir(), own);
    const { status, stdout } = await millrace(dir, ["init"]);
    expect(status).toBe(0);
    for (const name in own) expect(read(dir, name)).toBe(own[name]);
    expect(stdout).toMatch(/kept +job\.ts/);
    expect(stdout).toMatch(/npm install --save-dev "@types\/node@\S+" "vitest@\S+"\n/);
    expect(await millrace(dir, ["init", "job.ts"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("folder job.ts"),
    });
  });
});

describe("imports", () => {
  test.each(["module", "commonjs"])("a job in a %s project runs with its files and packages", async (type) => {
    const files = { ...SHOP, "package.json": JSON.stringify({ type }), "sales.csv": "sku\ntea\ngin\ntea\nfig\n" };
    const dir = writeFiles(newDir(), files);
    const { status, stdout, stderr } = await millrace(dir, [
      "run",
      "shop.ts",
      "--input",
      "sales=sales.csv",
      "--threads",
      "2",
    ]);
    expect(status, stderr).toBe(3);
    expect(rowsOf(stdout)).toEqual([250, null, 500, null].map((total) => ({ total, marks: MARKS })));
    expect(stderr).toContain("lib/prices.ts:5:");
  });

  test("a package that isn't installed is named at its import", async () => {
    const dir = writeFiles(newDir(), { "job.ts": '\nexport { default } from "absent";' });
    expect(await millrace(dir, ["check", "job.ts"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^job.ts:2:.*"absent"/),
    });
  });
});

describe("on a server that lacks the project", () => {
  let server;
  beforeAll(async () => void (server = await serve()));

  const remote = (dir, ...args) => millrace(dir, [...args, "--server", server.url.href]);
  const jobNamed = async (name) => (await server.api.jobs.list.query()).find((job) => job.name === name);

  async function producer(name) {
    const { secret } = await server.api.tokens.create.mutate({
      jobId: (await jobNamed(name)).id,
      label: "test",
      scope: "ingest",
    });
    return async (sku) => {
      const init = { method: "POST", headers: { authorization: `Bearer ${secret}` }, body: JSON.stringify({ sku }) };
      return (await server.request(`/jobs/${name}/streams/sales`, init)).json();
    };
  }

  test("a job keeps its state and parameters through redeploys and a stop, and drops data only if told to", async () => {
    const dir = writeFiles(newDir(), { ...SHOP, "totals.csv": "sku,cents\ntea,1000\n" });
    const deploy = (...flags) => remote(dir, "deploy", "shop.ts", "--no-check", ...flags);
    const first = await deploy("--set", "bonus=1", "--input", "totals=totals.csv");
    expect(first.stdout, first.stderr).toBe(
      `Deployed shop: version 1 is running, as run 1.\nPOST ${server.url.origin}/jobs/shop/streams/sales\n` +
        "Posts need a token. Make one with: millrace token create shop\n",
    );
    expect((await server.api.jobs.get.query(await jobNamed("shop"))).source.split("\n")[0]).toBe(
      SHOP["shop.ts"].split("\n")[0],
    );
    const sell = await producer("shop");
    expect(await sell("tea")).toEqual({ total: 1251, marks: MARKS });
    expect(await sell("gin")).toMatchObject({ total: null });
    await sell("fig");
    const { id } = (await jobNamed("shop")).lastRun;
    await server.runIs({ id }, { totals: { aborted: 2, errors: 1 } });
    expect((await server.api.runs.problems.query({ id, kind: "error" })).problems).toMatchObject([
      { message: expect.stringContaining("no such\u2028price"), location: { file: "lib/prices.ts", line: 5 } },
    ]);
    expect((await deploy("--input", "totals=totals.csv")).stdout).toBe("shop is up to date: version 1 is running.\n");

    edit(dir, "lib/prices.json", "250", "300");
    edit(dir, "node_modules/classic/index.js", "2 * n", "10 * n");
    expect(await deploy()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/kept +table totals[^]*Redeployed shop: version 2/),
    });
    expect(await sell("tea")).toEqual({ total: 1552, marks: "20,3,-2,true" });

    expect(await remote(dir, "stop", "shop")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Stopped shop"),
    });
    expect((await remote(dir, "status")).stdout).toMatch(/\nshop +stopped +1 +2 +0 +4 +2 +2 +0 +0 +1\n/);
    expect(await deploy()).toMatchObject({ status: 0 });
    expect(await sell("tea")).toMatchObject({ total: 1853 });

    edit(dir, "shop.ts", '"totals"', '"sums"');
    writeFiles(dir, { "setup.json": '{"inputs":{}}' });
    expect(await deploy()).toMatchObject({ status: 2, stderr: expect.stringContaining("The run has an input for it") });
    const refused = await deploy("--setup", "setup.json");
    expect(refused).toMatchObject({ status: 3, stdout: expect.stringMatching(/dropped +table totals: 1 row/) });
    expect(await deploy("--setup", "setup.json", "--drop-data", "--dry-run")).toMatchObject({ status: 0 });
    expect(await jobNamed("shop")).toMatchObject({ version: 2, lastRun: { jobVersion: 2 } });
    expect(await deploy("--setup", "setup.json", "--drop-data")).toMatchObject({ status: 0 });
    expect(await sell("tea")).toMatchObject({ total: 301 });

    expect((await deploy("--fresh")).stdout).toContain("as run 2");
    expect(await sell("tea")).toMatchObject({ total: 300 });
    await remote(dir, "stop", "shop");
  }, 400_000);

  test("a package that needs its own files is installed on the server instead", async () => {
    const own = {
      "node_modules/classic/index.js": `${SHOP["node_modules/classic/index.js"]} require("fs").statSync(__dirname);`,
    };
    const dir = writeFiles(newDir(), { ...SHOP, ...own });
    const deploy = (...flags) => remote(dir, "deploy", "shop.ts", "--no-check", "--name", "outside", ...flags);
    expect(await deploy()).toMatchObject({ status: 2, stderr: expect.stringMatching(/__dirname[^]*--external/) });
    expect(await jobNamed("outside")).toBeUndefined();
    writeFiles(server.cwd, own);
    expect(await deploy("--external", "classic")).toMatchObject({ status: 0, stderr: "" });
    expect(await (await producer("outside"))("tea")).toEqual({ total: 250, marks: MARKS });
    await remote(dir, "stop", "outside");
  });

  test("a CQL job is deployed through a proxy that has the server under a path, and its failure is told", async () => {
    const proxy = createServer((incoming, outgoing) => {
      if (!incoming.url.startsWith("/streams/")) return void outgoing.writeHead(404).end();
      const options = { method: incoming.method, headers: { ...incoming.headers, host: server.url.host } };
      const answer = (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
      incoming.pipe(request(server.url.origin + incoming.url.slice("/streams".length), options, answer));
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void proxy.close());
    await once(proxy, "listening");
    const env = { MILLRACE_SERVER: `http://127.0.0.1:${proxy.address().port}/streams/`, MILLRACE_TOKEN: server.token };
    const source = "CREATE STREAM Bid (price INT);\nCREATE QUERY high AS Select price From Bid Where price > 5;";
    const dir = writeFiles(newDir(), {
      "bids.cql": source,
      "bad.csv": "cost,item\n1,2\n",
      "good.csv": "price\n3\n9\n",
    });

    await millrace(dir, ["deploy", "bids.cql", "--input", "bid=bad.csv"], env);
    await server.runIs((await jobNamed("bids")).lastRun, { status: "failed", source });
    expect(await millrace(dir, ["status", "bids"], env)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/\nbids: .*price/),
    });

    expect(await millrace(dir, ["deploy", "bids.cql", "--input", "bid=good.csv"], env)).toMatchObject({
      status: 0,
      stderr: "",
    });
    await server.runIs((await jobNamed("bids")).lastRun, { status: "finished" });
    const { stdout } = await millrace(dir, ["status", "bids", "--json"], env);
    expect(JSON.parse(stdout)).toMatchObject({
      version: 1,
      jobs: [{ name: "bids", run: { totals: { events: 2, outputRows: 1 } } }],
    });
  });

  test("producers' tokens are made, listed and revoked, each for its own job", async () => {
    const dir = writeFiles(newDir(), { "pings.cql": "CREATE STREAM Ping (n INT);\nSelect n From Ping;" });
    await remote(dir, "deploy", "pings.cql");
    await server.api.jobs.create.mutate({ name: "other" });
    const post = async (secret) => {
      const init = { method: "POST", headers: { authorization: `Bearer ${secret.trim()}` }, body: '{"n":1}' };
      return (await server.request("/jobs/pings/streams/Ping", init)).status;
    };
    const { stdout: ingest } = await remote(dir, "token", "create", "pings");
    const { stdout: reader } = await remote(dir, "token", "create", "pings", "--scope", "read", "--label", "desk");
    expect([await post(ingest), await post(reader)]).toEqual([202, 403]);

    const { stdout: list } = await remote(dir, "token", "list", "pings");
    expect(list).toMatch(/ingest +command line .*\n.*read +desk/);
    expect(list).not.toContain(ingest.trim());
    const [, id] = /(\d+) +ingest/.exec(list);
    expect(await remote(dir, "token", "revoke", "other", id)).toMatchObject({ status: 2 });
    expect(await post(ingest)).toBe(202);
    expect(await remote(dir, "token", "revoke", "pings", id)).toMatchObject({ status: 0 });
    expect(await post(ingest)).toBe(401);
    await remote(dir, "stop", "pings");
  });

  test("a generator feeds a deployed job with its settings, and a wrong one leaves no job behind", async () => {
    const dir = writeFiles(newDir(), {
      "job.ts": TOTALS,
      "setup.json": '{"inputs":{"entries":{"kind":"generator","events":3}}}',
    });
    const deploy = (...flags) => remote(dir, "deploy", "job.ts", "--no-check", "--name", "made-up", ...flags);
    for (const [flags, cause] of [
      ["--generate entries=absent", 'no generator "absent"'],
      ["--generate entries --set entries.amuont=2", 'no setting "amuont"'],
      ["--set entries.amount=2", "no generator feeds"],
    ])
      expect(await deploy(...flags.split(" "))).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(await jobNamed("made-up")).toBeUndefined();

    const flags = "--setup setup.json --generate entries --set entries.amount=2 --set opening=100";
    expect(await deploy(...flags.split(" "))).toMatchObject({ status: 0, stderr: "" });
    await server.runIs((await jobNamed("made-up")).lastRun, { status: "finished", totals: { events: 3 } });
    const sql = ["sql", "--job", "made-up", "Select * From accounts"];
    expect((await millrace(dir, sql, { MILLRACE_SERVER: server.url.href })).stdout).toContain("106");
  });

  test("a wrong call is named, and leaves no job behind", async () => {
    const dir = writeFiles(newDir(), {
      "wrong.cql": "CREATE STREAM S (n INT);\nCREATE QUERY q AS Select n From S;",
      "setup.json": '{"sink":[]}',
    });
    const refusal = (cause, status = 2) => ({ status, stdout: "", stderr: expect.stringContaining(cause) });
    expect(await remote(dir, "deploy", "wrong.cql", "--input", "T=http")).toEqual(refusal('no stream or table "T"'));
    expect(await remote(dir, "deploy", "wrong.cql", "--setup", "setup.json")).toEqual(refusal('"sink"'));
    expect(await remote(dir, "deploy", "wrong.cql", "--name", "a/b")).toEqual(refusal("--name"));
    expect(await remote(dir, "stop", "wrong")).toEqual(refusal('no job "wrong"'));
    expect(await millrace(dir, ["status"])).toEqual(refusal("--server"));
    expect(await millrace(dir, ["status", "--server", server.url.origin])).toEqual(refusal("needs its token"));
    expect(await millrace(dir, ["status", "--server", `${server.url.origin}?token=old`])).toEqual(
      refusal("doesn't take this token"),
    );

    const rude = createServer((incoming) => incoming.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => void rude.close());
    await once(rude, "listening");
    expect(await millrace(dir, ["status", "--server", `http://127.0.0.1:${rude.address().port}`])).toEqual(
      refusal("Can't reach", 1),
    );
  });
});
