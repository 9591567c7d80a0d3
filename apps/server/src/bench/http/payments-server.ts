import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { Job, RunDetail } from "../../api/types.ts";
import { startServer } from "../../server.ts";
import { THREADS } from "../suite.ts";

export interface PaymentsServer {
  readonly postUrl: string;
  readonly ingestToken: string;
  /** The fee account's balance. */
  feesCents(): Promise<number>;
  close(): Promise<void>;
}

/** A real server with a durable run of the payments example, both of whose streams take posts. */
export async function startPayments(dataDir: string): Promise<PaymentsServer> {
  const token = randomUUID();
  const server = await startServer({ host: "127.0.0.1", ports: [0], dataDir, token, maxUploadBytes: 1 });
  const { origin } = new URL(server.url);
  const call = async <Result>(path: string, input?: object): Promise<Result> => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const init = input ? { method: "POST", body: JSON.stringify(input) } : {};
    const response = await fetch(`${origin}/trpc/${path}`, { headers, ...init });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return ((await response.json()) as { result: { data: Result } }).result.data;
  };

  const { id: jobId, name } = await call<Job>("jobs.create", { example: "payments" });
  const tokenFor = async (scope: string): Promise<string> =>
    (await call<{ secret: string }>("tokens.create", { jobId, label: "benchmark", scope })).secret;
  const inputs = { payments: { kind: "http" }, deposits: { kind: "http" } };
  const setup = { jobId, inputs, params: { initial: "1000000" }, settings: { threads: THREADS } };
  let run = await call<RunDetail>("runs.start", setup);
  for (; run.status !== "running"; await delay(50)) {
    if (run.endedAt !== null) throw new Error(run.failure?.message ?? "The run has ended");
    run = await call(`runs.get?input=${JSON.stringify({ id: run.id })}`);
  }

  const headers = { authorization: `Bearer ${await tokenFor("read")}` };
  return {
    postUrl: `${origin}/jobs/${name}/streams/payments`,
    ingestToken: await tokenFor("ingest"),
    async feesCents() {
      const response = await fetch(`${origin}/jobs/${name}/tables/accounts/fees`, { headers });
      if (response.status === 404) return 0;
      return Math.round((((await response.json()) as { balance: number }).balance - 1_000_000) * 100);
    },
    close: () => server.close(),
  };
}
