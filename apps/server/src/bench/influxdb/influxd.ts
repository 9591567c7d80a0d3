import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { basename, dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { sum } from "../figures.ts";
import { START_MS, type Points } from "./points.ts";
import { filesIn, type Hourly, type Store } from "./store.ts";

const WAIT_LIMIT_MS = 120_000;
/** By default the last points leave the log after ten minutes without a write, and full compaction waits for hours. */
const FLUSH_WHEN_IDLE = ['cache-snapshot-write-cold-duration = "3s"'];
const COMPACT_NOW = ['compact-full-write-cold-duration = "1s"'];

interface Series {
  tags: { site: string };
  values: [time: number, count: number, mean: number, max: number][];
}

/** InfluxDB 1 on loopback. It syncs its log for each write, as by default, and neither logs requests nor monitors itself. */
export class Influxd implements Store {
  private child: ChildProcess | null = null;
  private origin = "";

  constructor(private readonly folder: string) {}

  static version(): string {
    const { error, stdout } = spawnSync("influxd", ["version"], { encoding: "utf8" });
    if (error) throw new Error("It needs influxd of InfluxDB 1 (on Debian: sudo apt-get install influxdb)");
    return /v(\S+)/.exec(stdout)?.[1] ?? "unknown";
  }

  async start(): Promise<void> {
    await this.launch(FLUSH_WHEN_IDLE);
    await this.query("CREATE DATABASE bench");
  }

  ingest(points: Points): Promise<void> {
    return points.send(`${this.origin}/write?db=bench`, "none");
  }

  async compact(): Promise<number> {
    await this.until("flush", () => filesIn(join(this.folder, "wal")).every(({ sizeBytes }) => sizeBytes === 0));
    await this.close();
    await this.launch(COMPACT_NOW);
    await this.until("compact", () => this.isCompacted());
    return sum(
      filesIn(join(this.folder, "data")).map(({ path, sizeBytes }) => (path.endsWith(".tsm") ? sizeBytes : 0)),
    );
  }

  async hourly(endMs: number): Promise<Hourly> {
    const series = await this.query(`SELECT count(temperature), mean(temperature), max(temperature) FROM readings
      WHERE time >= ${START_MS}ms AND time < ${endMs}ms GROUP BY time(1h), site`);
    return new Map(
      series.flatMap(({ tags, values }) => values.map(([time, ...rest]) => [`${time} ${tags.site}`, rest])),
    );
  }

  async close(): Promise<void> {
    if (this.child?.kill()) await once(this.child, "close");
  }

  private async launch(dataSettings: readonly string[]): Promise<void> {
    const [port, backupPort] = await freePorts(2);
    const pathOf = (name: string): string => JSON.stringify(join(this.folder, name));
    const config = [
      // Debian's build has the second name for it.
      ...["reporting-disabled = true", "reporting-enabled = false", `bind-address = "127.0.0.1:${backupPort}"`],
      ...["[meta]", `dir = ${pathOf("meta")}`, "[monitor]", "store-enabled = false"],
      ...[
        "[data]",
        `dir = ${pathOf("data")}`,
        `wal-dir = ${pathOf("wal")}`,
        "query-log-enabled = false",
        ...dataSettings,
      ],
      ...["[http]", `bind-address = "127.0.0.1:${port}"`, "log-enabled = false"],
    ];
    const path = join(this.folder, "influxdb.conf");
    writeFileSync(path, config.join("\n"));
    this.child = spawn("influxd", ["-config", path], { stdio: "ignore" });
    this.origin = `http://127.0.0.1:${port}`;
    await this.until("start", () =>
      fetch(`${this.origin}/ping`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
  }

  /** Each shard's files are of one generation, which is the first part of their names. */
  private isCompacted(): boolean {
    const paths = filesIn(join(this.folder, "data")).flatMap(({ path }) => (/\.tsm(\.tmp)?$/.test(path) ? path : []));
    const generations = new Set(paths.map((path) => join(dirname(path), basename(path).split("-")[0])));
    return generations.size === new Set(paths.map(dirname)).size && !paths.some((path) => path.endsWith(".tmp"));
  }

  private async until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
    for (const endMs = performance.now() + WAIT_LIMIT_MS; !(await holds()); await delay(100)) {
      if (this.child?.exitCode !== null || performance.now() > endMs) throw new Error(`influxd did not ${what}`);
    }
  }

  private async query(q: string): Promise<Series[]> {
    const response = await fetch(`${this.origin}/query?db=bench&epoch=ms`, {
      method: "POST",
      body: new URLSearchParams({ q }),
    });
    const { error, results } = (await response.json()) as {
      error?: string;
      results?: { error?: string; series?: Series[] }[];
    };
    if (!results || results[0].error) throw new Error(`influxd: ${error ?? results?.[0].error}`);
    return results[0].series ?? [];
  }
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}
