import type { Job } from "../../api/job-types.ts";
import { BenchServer } from "./bench-server.ts";

export interface PaymentsServer {
  readonly postUrl: string;
  readonly ingestToken: string;
  /** The fee account's balance. */
  feesCents(): Promise<number>;
  close(): Promise<void>;
}

/** A real server with a durable run of the payments example, both of whose streams take posts. */
export async function startPayments(dataDir: string): Promise<PaymentsServer> {
  const server = await BenchServer.start(dataDir);
  const { origin } = server;
  const { id: jobId, name } = await server.call<Job>("jobs.create", { example: "payments" });
  const inputs = { payments: { kind: "http" }, deposits: { kind: "http" } };
  await server.startRun({ jobId, inputs, params: { initial: "1000000" } });

  const headers = { authorization: `Bearer ${await server.tokenFor(jobId, "read")}` };
  return {
    postUrl: `${origin}/jobs/${name}/streams/payments`,
    ingestToken: await server.tokenFor(jobId, "ingest"),
    async feesCents() {
      const response = await fetch(`${origin}/jobs/${name}/tables/accounts/fees`, { headers });
      if (response.status === 404) return 0;
      return Math.round((((await response.json()) as { balance: number }).balance - 1_000_000) * 100);
    },
    close: () => server.close(),
  };
}
