import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, launch, newDir, serve } from "../harness.ts";
import { logged, logOf, send } from "./support.ts";

/** For a server that doesn't print its own address. */
async function serveQuietly(args, env, cwd = newDir()) {
  const server = launch(["serve", "--port", "0", ...args], cwd, env);
  await eventually(() => expect(server.printed.stdout, server.printed.stderr).toContain("\n"));
  await logged(server, { event: "server.started" });
  return { ...server, port: logOf(server)[0].port };
}

test("every flag has a variable, and the manual has both", async () => {
  const { stdout } = await launch(["serve", "--help"], newDir()).ended;
  const flags = [...stdout.matchAll(/^ +(--[a-z-]+) </gm)].map(([, flag]) => flag);
  const manual = readFileSync(new URL("../../../../docs/operations.md", import.meta.url), "utf8");
  expect(flags).toContain("--public-url");
  for (const flag of flags) {
    const variable = `MILLRACE_${flag.slice(2).toUpperCase().replaceAll("-", "_")}`;
    expect(stdout).toMatch(new RegExp(`env:\\s+${variable}\\)`));
    expect(manual).toMatch(new RegExp(`\\| \`${flag} .*\`${variable}\``));
  }
});

test("a flag wins over its variable, and an empty variable is unset", async () => {
  const server = await serve(newDir(), ["--keep-runs", "7"], {
    MILLRACE_KEEP_RUNS: "3",
    MILLRACE_PORT: "not read",
    MILLRACE_MAX_UPLOAD: "2KiB",
    MILLRACE_DATA_DIR: "kept",
    MILLRACE_LOG_LEVEL: "warn",
    MILLRACE_HOST: "",
  });
  expect(await server.api.info.query()).toMatchObject({ keepRuns: 7, maxUploadBytes: 2048 });
  expect(existsSync(join(server.cwd, "kept/catalog.db"))).toBe(true);
  expect(server.url.hostname).toBe("127.0.0.1");
  server.child.kill();
  expect(await server.ended).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  [[], { MILLRACE_MAX_DISK: "lots" }, /'lots' from env 'MILLRACE_MAX_DISK' is invalid. It must be a size/],
  [[], { MILLRACE_LOG_LEVEL: "loud" }, /MILLRACE_LOG_LEVEL.*debug, info, warn, error, silent/],
  [[], { MILLRACE_PUBLIC_URL: "https://a:hunter2@b.example/" }, /^(?![^]*hunter2).*MILLRACE_PUBLIC_URL.*no login/],
  [["--public-url", "b.example/tools"], {}, /--public-url.*whole http or https URL/],
  [["--public-url", "https://b.example/a;b"], {}, /--public-url.*only ASCII letters/],
  [["--shutdown-timeout", "30"], {}, /--shutdown-timeout.*such as 10s/],
  [["--host", ""], {}, /--host.*must not be empty/],
  [["--token-file", "absent"], {}, /Can't read the token in absent: no such file/],
  [[], { MILLRACE_TOKEN: "two\nlines" }, /MILLRACE_TOKEN must hold a token/],
  [[], { MILLRACE_TOKEN: "same", MILLRACE_METRICS_TOKEN: "same" }, /metrics token must differ/],
])("%j with %j is refused with its cause", async (args, env, message) => {
  const cwd = newDir();
  const { status, stderr } = await launch(["serve", "--port", "0", ...args], cwd, env).ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(join(cwd, ".millrace"))).toBe(false);
});

test("tokens from files are taken, and never printed", async () => {
  const cwd = newDir();
  writeFileSync(join(cwd, "main"), "main-secret\n");
  writeFileSync(join(cwd, "metrics"), "metrics-secret\n");
  const env = { MILLRACE_TOKEN: "overruled", MILLRACE_METRICS_TOKEN_FILE: "metrics" };
  const { port, printed } = await serveQuietly(["--token-file", "main"], env, cwd);
  const status = async (path, token) => (await send(port, path, { authorization: `Bearer ${token}` })).status;
  expect(await status("/trpc/info", "main-secret")).toBe(200);
  expect(await status("/trpc/info", "overruled")).toBe(401);
  expect(await status("/metrics", "metrics-secret")).toBe(200);
  expect(printed.stdout).toBe(`Millrace is running at http://127.0.0.1:${port}/\n`);
  expect(printed.stderr).not.toContain("secret");
});

test("a public URL is one more Host and Origin, and the cookie's place", async () => {
  const env = { MILLRACE_TOKEN: "secret", MILLRACE_PUBLIC_URL: "https://tools.example/data/millrace" };
  const { port, printed } = await serveQuietly([], env);
  expect(printed.stdout).toContain(" https://tools.example/data/millrace/?token=secret\n");
  const host = "tools.example";

  const { headers } = await send(port, "/data/millrace/jobs/1?token=secret&tab=data", { host });
  expect(headers.location).toBe("/data/millrace/jobs/1?tab=data");
  const [cookie, ...attributes] = headers["set-cookie"][0].split("; ");
  expect(attributes.sort()).toEqual(["HttpOnly", "Path=/data/millrace", "SameSite=Strict", "Secure"]);
  expect((await send(port, "/data/millrace?token=secret", { host })).headers.location).toBe("/data/millrace/");

  const status = async (others, path = "/data/millrace/trpc/info") =>
    (await send(port, path, { host, cookie, ...others })).status;
  expect(await status({ origin: "https://tools.example" })).toBe(200);
  // As from a proxy that changes the Host and takes the path off.
  expect(await status({ origin: "https://tools.example", host: `127.0.0.1:${port}` }, "/trpc/info")).toBe(200);
  expect(await status({ origin: "http://tools.example" })).toBe(403);
  expect(await status({ origin: "https://tools.example:8443" })).toBe(403);
  expect(await status({ host: "other.example", "x-forwarded-host": host })).toBe(403);
  expect(await status({ cookie: "" })).toBe(401);
  for (const path of ["/healthz", "/data/millrace/healthz"]) expect(await status({ cookie: "" }, path)).toBe(200);
  expect(await status({ cookie: "" }, "/data/millracehealthz")).toBe(401);
});
