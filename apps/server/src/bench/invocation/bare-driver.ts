import { performance } from "node:perf_hooks";
import { DEFAULT_INVOCATION_SETTINGS } from "@millrace/shared";
import { Client } from "pg";
import type { Caller, Lap, Result } from "./invoke-run.ts";

const LOOKUP = { name: "lookup", text: "SELECT name, price FROM enrich_items WHERE id = $1" };

/** The enrich example's lookup on `pg` alone: pipelined connections, a prepared statement, and a bound on calls. */
export class BareDriver implements Caller {
  readonly name = "bare driver";

  private constructor(private readonly clients: readonly Client[]) {}

  static async connect(url: string, connections: number): Promise<BareDriver> {
    const clients = Array.from({ length: connections }, () => new Client({ connectionString: url, pipeline: true }));
    await Promise.all(clients.map((client) => client.connect()));
    return new BareDriver(clients);
  }

  /** All events are there from the start. */
  lap(events: readonly object[]): Promise<Lap> {
    return this.lookUp(events, DEFAULT_INVOCATION_SETTINGS.maxInFlight);
  }

  /** t + d: the mean time of a call that has the database to itself. */
  async callMs(events: readonly object[]): Promise<number> {
    return (await this.lookUp(events, 1)).ms / events.length;
  }

  close(): Promise<unknown> {
    return Promise.all(this.clients.map((client) => client.end()));
  }

  private async lookUp(events: readonly object[], inFlight: number): Promise<Lap> {
    const results = new Array<Result>(events.length);
    let next = 0;
    const work = async (client: Client): Promise<void> => {
      for (let at = next++; at < events.length; at = next++) {
        const { id } = events[at] as { id: number };
        results[at] = (await client.query<Result>({ ...LOOKUP, values: [id] })).rows[0];
      }
    };
    const startMs = performance.now();
    await Promise.all(Array.from({ length: inFlight }, (_, at) => work(this.clients[at % this.clients.length])));
    return { ms: performance.now() - startMs, results };
  }
}
