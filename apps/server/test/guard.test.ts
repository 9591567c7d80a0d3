import { once } from "node:events";
import { request } from "node:http";
import { beforeAll, expect, test } from "vitest";
import { newDir, serve } from "./harness.ts";
import { totalsWith } from "./jobs.ts";

const TOKEN = "a token; with = signs";
const bearer = { authorization: `Bearer ${TOKEN}` };
const ROUTES = [
  "GET /",
  "GET /jobs/1",
  "GET /assets/index.js",
  "GET /trpc/jobs.list",
  "GET /trpc/live",
  "POST /trpc/jobs.create",
  "POST /uploads?name=a.csv",
  "GET /downloads/1/output",
];

let server;
beforeAll(async () => {
  server = await serve(newDir(), [], { MILLRACE_TOKEN: TOKEN });
});

/** Unlike fetch, this can set Host. It always connects to the server under test. */
async function send(route, headers = {}) {
  const [method, path] = route.split(" ");
  const sent = request({ host: "127.0.0.1", port: server.url.port, method, path, headers, agent: false }).end();
  const [response] = await once(sent, "response");
  response.destroy();
  return response;
}

test.each(ROUTES)("%s needs the token, the server's own Host and its own Origin", async (route) => {
  const status = async (headers) => (await send(route, headers)).statusCode;
  expect(await status({})).toBe(401);
  expect(await status({ authorization: "Bearer wrong" })).toBe(401);
  expect(await status({ cookie: `millrace-token-${server.url.port}=wrong` })).toBe(401);
  expect(await status({ ...bearer, host: `other.example:${server.url.port}` })).toBe(403);
  expect(await status({ ...bearer, host: "localhost.other.example" })).toBe(403);
  expect(await status({ ...bearer, origin: "http://other.example" })).toBe(403);
  expect(await status({ ...bearer, origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await status({ ...bearer, origin: "null" })).toBe(403);
  expect(await status({ ...bearer, "sec-fetch-site": "same-site", "sec-fetch-dest": "image" })).toBe(403);
  expect([401, 403]).not.toContain(await status({ ...bearer, origin: server.url.origin }));
});

test("the printed URL trades its token for a cookie that scripts can't read", async () => {
  const response = await send(`GET /jobs/1${server.url.search}&tab=data`);
  expect(response.statusCode).toBe(303);
  expect(response.headers.location).toBe("/jobs/1?tab=data");
  const [cookie, ...attributes] = response.headers["set-cookie"][0].split("; ");
  expect(attributes).toEqual(expect.arrayContaining(["HttpOnly", "SameSite=Strict"]));
  expect((await send("GET /trpc/jobs.list", { cookie: `other=1; ${cookie}` })).statusCode).toBe(200);
  expect((await send("GET /?token=wrong")).headers["set-cookie"]).toBeUndefined();
});

test("the redirect stays on this server", async () => {
  expect((await send(`GET //other.example/${server.url.search}`)).headers.location).toBe("/other.example/");
});

test("job code runs in another process, without the token", async () => {
  const source = totalsWith("throw new Error(JSON.stringify([process.pid, process.env.MILLRACE_TOKEN ?? null]));");
  const { diagnostics } = await server.api.jobs.check.mutate({ source });
  const { failure } = await server.runEnded(await server.start(source));
  for (const { message } of [diagnostics[0], failure.diagnostics[0]]) {
    const [pid, token] = JSON.parse(message);
    expect(pid).not.toBe(server.child.pid);
    expect(token).toBeNull();
  }
});
