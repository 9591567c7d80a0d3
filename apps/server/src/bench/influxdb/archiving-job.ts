import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Job } from "../../api/job-types.ts";
import { sum } from "../figures.ts";
import { BenchServer } from "../posting/bench-server.ts";
import { SLACK_MS, START_MS, type Points } from "./points.ts";
import { filesIn, type Hourly, type Store } from "./store.ts";

const MAX_POLLS = 600;
const SOURCE = `import { job, t } from "millrace";
export default job("bench", (j) => {
  const columns = { time: t.timestamp, time_ns: t.bigint, sensor: t.text, site: t.text, temperature: t.float, humidity: t.float };
  j.stream("readings", columns, { time: "time", slack: ${SLACK_MS} });
});`;

/** A server with a durable run that does what InfluxDB does: it archives the points that are written to it. */
export class ArchivingJob implements Store {
  private server!: BenchServer;
  private runId = 0;
  private url = "";
  private token = "";

  constructor(private readonly dataDir: string) {}

  async start(): Promise<void> {
    const server = (this.server = await BenchServer.start(this.dataDir));
    const { id: jobId, name } = await server.call<Job>("jobs.create", { source: SOURCE });
    const archives = [{ stream: "readings", name: "history" }];
    this.runId = await server.startRun({ jobId, inputs: { readings: { kind: "http" } }, archives });
    [this.url, this.token] = [`${server.origin}/write?db=${name}`, await server.tokenFor(jobId, "ingest")];
    // The first query starts the process that runs them.
    await this.query("SELECT 1");
  }

  async ingest(points: Points): Promise<void> {
    await points.send(this.url, this.token);
    for (let poll = 0; poll < MAX_POLLS; poll++, await delay(100)) {
      const [[count]] = await this.query("SELECT count(*) FROM history");
      if (Number(count) >= points.count) return;
    }
    throw new Error("The points have not all reached the archive");
  }

  async compact(): Promise<number> {
    await this.server.stopRun(this.runId);
    return sum(filesIn(join(this.dataDir, "archives", "history")).map(({ sizeBytes }) => sizeBytes));
  }

  async hourly(endMs: number): Promise<Hourly> {
    const rows = await this.query(`SELECT epoch_ms(hour), site, count, mean, max FROM (
      SELECT date_trunc('hour', time) AS hour, site, count(temperature) AS count, avg(temperature) AS mean, max(temperature) AS max
      FROM history WHERE time >= epoch_ms(${START_MS}) AND time < epoch_ms(${endMs}) GROUP BY ALL) ORDER BY site, hour`);
    return new Map(
      rows.map(([hour, site, count, mean, max]) => [`${hour} ${site}`, [Number(count), Number(mean), Number(max)]]),
    );
  }

  async close(): Promise<void> {
    await this.server?.close();
  }

  private async query(sql: string): Promise<string[][]> {
    return (await this.server.call<{ rows: string[][] }>("sql.run", { sql })).rows;
  }
}
