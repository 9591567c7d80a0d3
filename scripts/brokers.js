import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ensureInstalled } from "./commands.js";

/** Each is a program, and the Debian package that has it. kcat holds librdkafka's mock of a Kafka cluster. */
const PROGRAMS = ["nats-server", "mosquitto", "kcat", "openssl"];

/** Debian puts servers in /usr/sbin, which is on no ordinary user's PATH. */
export function findProgram(name) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", "/usr/local/sbin"];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** Makes sure that the tests can start brokers of their own. */
export function ensureBrokers() {
  const missing = PROGRAMS.filter((name) => !findProgram(name));
  const need = `${missing.join(", ")} on the PATH. Install them (on Debian: sudo apt-get install ${missing.join(" ")}).`;
  ensureInstalled(() => missing.every(findProgram), missing, need);
}
