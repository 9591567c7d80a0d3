import { createTRPCClient, httpLink } from "@trpc/client";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, vi } from "vitest";
import type { AppRouter } from "../src/api/router.ts";

const EXECUTABLE = fileURLToPath(new URL("../bin/millrace.js", import.meta.url));
const root = mkdtempSync(join(tmpdir(), "millrace-test-"));
const running = new Set<ReturnType<typeof spawn>>();

afterAll(async () => {
  await Promise.all([...running].map((child) => child.kill("SIGKILL") && once(child, "close")));
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
});

export function newDir() {
  return mkdtempSync(join(root, "dir-"));
}

export function eventually<Value>(check: () => Value | Promise<Value>) {
  return vi.waitFor(check, { timeout: 90_000, interval: 50 });
}

/** Starts the built command. */
export function launch(args: string[], cwd: string, env = {}) {
  const child = spawn(process.execPath, [EXECUTABLE, ...args], {
    cwd,
    env: { ...process.env, MILLRACE_TOKEN: "", XDG_CACHE_HOME: join(root, "cache"), ...env },
  });
  running.add(child);
  const printed = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (printed.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (printed.stderr += text));
  const ended = once(child, "close").then(([status]) => {
    running.delete(child);
    return { status, ...printed };
  });
  return { child, printed, ended };
}

export async function serve(cwd = newDir(), args: string[] = [], env = {}) {
  const command = launch(["serve", "--port", "0", ...args], cwd, env);
  await eventually(() => expect(command.printed.stdout, command.printed.stderr).toContain("http://"));
  const url = new URL(/http:\S+/.exec(command.printed.stdout)![0]);
  const token = url.searchParams.get("token")!;
  const headers = { authorization: `Bearer ${token}` };
  const api = createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url.origin}/trpc`, headers })] });
  const request = (path, init = {}) => fetch(url.origin + path, { headers, ...init });

  return {
    ...command,
    cwd,
    url,
    token,
    api,
    request,
    download: async (path) => (await request(path)).text(),
    async upload(name, body) {
      const response = await request(`/uploads?name=${encodeURIComponent(name)}`, { method: "POST", body });
      return { kind: "upload" as const, uploadId: (await response.json()).id };
    },
    async start(source, setup = {}) {
      const job = await api.jobs.create.mutate({ source });
      return api.runs.start.mutate({ jobId: job.id, ...setup });
    },
    runEnded: ({ id }) =>
      eventually(async () => {
        const run = await api.runs.get.query({ id });
        expect(run.endedAt).not.toBeNull();
        return run;
      }),
    /** Waits until the run looks like this, and gives it. */
    runIs: ({ id }, expected) =>
      eventually(async () => {
        const run = await api.runs.get.query({ id });
        expect(run, run.failure?.message).toMatchObject(expected);
        return run;
      }),
    /** The events of a new subscription, in an array that grows. */
    async subscribe() {
      const events = [];
      const response = await request("/trpc/live");
      const read = async () => {
        let rest = "";
        for await (const text of response.body!.pipeThrough(new TextDecoderStream())) {
          const messages = (rest + text).split(/\n\n+/);
          rest = messages.pop()!;
          for (const message of messages)
            if (/^\s*data: /.test(message)) events.push(JSON.parse(message.trim().slice(6)));
        }
      };
      // It ends with an error when the server does.
      read().catch(() => {});
      await eventually(() => expect(events).toEqual([{ kind: "connected" }]));
      return events;
    },
  };
}
