import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { freePort } from "../../../../packages/engine/test/connectors/servers.ts";

const START_LIMIT_MS = 300_000;
const JAVA = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss8m", "-Xmx1500m", "-Dlog4j2.level=OFF"];
/** Runs a command, and kills it when standard input closes. So no JVM outlives a test process, however that ends. */
const KEEPER = 'exec 3<&0; "$@" & java=$!; (read _ <&3; kill -9 $java) 2>&- & wait $java';
const OPENED = [
  "java.lang",
  "java.util",
  "java.util.concurrent",
  "java.util.concurrent.atomic",
  "java.time",
  "java.nio",
];
const HOSTS = [
  "jobmanager.bind-host",
  "jobmanager.rpc.address",
  "taskmanager.bind-host",
  "taskmanager.host",
  "rest.bind-address",
  "rest.address",
];
/** Flink's start scripts work these out, and its jars come without them. */
const RESOURCES = {
  "taskmanager.numberOfTaskSlots": 2,
  "taskmanager.cpu.cores": 1,
  "taskmanager.memory.framework.heap.size": "128m",
  "taskmanager.memory.framework.off-heap.size": "128m",
  "taskmanager.memory.task.heap.size": "1024m",
  "taskmanager.memory.task.off-heap.size": "0m",
  "taskmanager.memory.network.min": "256m",
  "taskmanager.memory.network.max": "256m",
  "taskmanager.memory.managed.size": "512m",
  "taskmanager.memory.jvm-metaspace.size": "256m",
  "taskmanager.memory.jvm-overhead.min": "192m",
  "taskmanager.memory.jvm-overhead.max": "192m",
};

/** A session cluster on loopback, with two task managers of two slots each. */
export async function startCluster() {
  const dir = mkdtempSync(join(tmpdir(), "millrace-flink-"));
  const port = await freePort();
  const settings = {
    ...Object.fromEntries(HOSTS.map((name) => [name, "127.0.0.1"])),
    ...RESOURCES,
    "rest.port": port,
    "jobmanager.rpc.port": await freePort(),
    "io.tmp.dirs": dir,
    "web.tmpdir": dir,
    "taskmanager.load-balance.mode": "SLOTS",
    "parallelism.default": 3,
    "heartbeat.interval": "1s",
    "heartbeat.timeout": "120s",
    "metrics.fetcher.update-interval": "500ms",
    "web.refresh-interval": "100ms",
    "pekko.ask.timeout": "120s",
  };
  writeFileSync(
    join(dir, "config.yaml"),
    Object.entries(settings)
      .map(([name, value]) => `${name}: ${value}\n`)
      .join(""),
  );
  const all = [];
  const killers = new Map();
  let complaints = "";
  const start = (main, ...args) => {
    const opens = OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);
    const classPath = join(process.env.FLINK_HOME, "lib/*");
    const flags = [...JAVA, ...opens, `-Djava.io.tmpdir=${dir}`, "-cp", classPath];
    const java = ["java", ...flags, `org.apache.flink.runtime.${main}`, "--configDir", dir, ...args];
    const keeper = spawn("sh", ["-c", KEEPER, "sh", ...java], { stdio: ["pipe", "ignore", "pipe"] });
    keeper.stdin.on("error", () => {});
    keeper.stderr.on("data", (text) => (complaints += text));
    const closed = once(keeper, "close");
    const kill = () => keeper.stdin.end() && closed;
    all.push({ keeper, kill });
    return kill;
  };
  const startTaskManager = () => {
    const id = `manager-${killers.size + 1}`;
    killers.set(id, start("taskexecutor.TaskManagerRunner", "-D", `taskmanager.resource-id=${id}`));
  };
  start("entrypoint.StandaloneSessionClusterEntrypoint");
  startTaskManager();
  startTaskManager();
  const ask = async (path) => (await fetch(`http://127.0.0.1:${port}${path}`)).json();
  /** Kills it with SIGKILL, and starts another. */
  async function replaceTaskManager(id) {
    await killers.get(id)();
    startTaskManager();
  }
  async function stop() {
    await Promise.all(all.map(({ kill }) => kill()));
    rmSync(dir, { recursive: true, force: true });
  }
  const deadline = Date.now() + START_LIMIT_MS;
  while ((await ask("/overview").catch(() => ({}))).taskmanagers !== 2) {
    if (Date.now() > deadline || all.some(({ keeper }) => keeper.exitCode !== null)) {
      await stop();
      throw new Error(`The Flink cluster didn't start. ${complaints}`);
    }
    await delay(200);
  }
  return { address: `127.0.0.1:${port}`, ask, replaceTaskManager, stop };
}
