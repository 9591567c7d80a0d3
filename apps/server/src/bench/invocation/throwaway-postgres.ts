import { execFile, execFileSync, spawn, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findPostgres, HOW_TO_INSTALL } from "./find-postgres.ts";

const READY = "database system is ready to accept connections";
const USER = "millrace";

/** A PostgreSQL server on loopback, with a random password and a temporary folder. It doesn't outlive this process. */
export class ThrowawayPostgres {
  readonly password = randomBytes(12).toString("hex");
  private readonly folder = mkdtempSync(join(tmpdir(), "millrace-postgres-"));
  private readonly spawnOptions = { cwd: this.folder, env: { LC_ALL: "C" }, ...unprivileged() };
  private server: ChildProcess | null = null;

  private constructor(
    private readonly programs: string,
    readonly port: number,
  ) {
    process.on("exit", this.discard);
  }

  static async create(): Promise<ThrowawayPostgres> {
    const programs = findPostgres();
    if (!programs) throw new Error(`This needs PostgreSQL's programs. ${HOW_TO_INSTALL}`);
    const postgres = new ThrowawayPostgres(programs, await freePort());
    await postgres.initialize();
    await postgres.start();
    return postgres;
  }

  /** Give another port for a proxy in front of the server. */
  url(port = this.port): string {
    return `postgres://${USER}:${this.password}@127.0.0.1:${port}/postgres`;
  }

  async start(): Promise<void> {
    const settings = ["listen_addresses=127.0.0.1", `port=${this.port}`, "unix_socket_directories=", "fsync=off"];
    const flags = ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])];
    const server = spawn(join(this.programs, "postgres"), flags, {
      ...this.spawnOptions,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.server = server;
    let log: string | null = "";
    await new Promise<void>((resolve, reject) => {
      server.on("error", reject).on("exit", () => reject(new Error(`PostgreSQL didn't start: ${log}`)));
      server.stderr.on("data", (text: Buffer) => {
        if (log === null || !(log += text.toString()).includes(READY)) return;
        log = null;
        resolve();
      });
    });
  }

  /** After a `crash`, the next start recovers from the log. */
  async stop(how: "shutdown" | "crash"): Promise<void> {
    const { server } = this;
    this.server = null;
    if (server?.kill(how === "crash" ? "SIGQUIT" : "SIGINT")) await once(server, "exit");
  }

  async remove(): Promise<void> {
    await this.stop("crash");
    process.off("exit", this.discard);
    this.discard();
  }

  private async initialize(): Promise<void> {
    const { uid, gid } = this.spawnOptions;
    writeFileSync(join(this.folder, "password"), this.password, { mode: 0o644 });
    if (uid !== undefined && gid !== undefined) chownSync(this.folder, uid, gid);
    const flags = [
      "-D",
      "data",
      "-U",
      USER,
      "--pwfile=password",
      "--auth=scram-sha-256",
      "--encoding=UTF8",
      "--no-sync",
    ];
    await promisify(execFile)(join(this.programs, "initdb"), flags, this.spawnOptions);
  }

  private readonly discard = (): void => {
    this.server?.kill("SIGQUIT");
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  };
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" })));
  return { uid, gid };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
