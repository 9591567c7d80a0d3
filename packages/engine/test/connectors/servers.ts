import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { Transform } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { findProgram } from "../../../../scripts/brokers.js";

export const HOST = "127.0.0.1";

export async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

function programOf(name) {
  const path = findProgram(name);
  if (!path) throw new Error(`This test needs ${name}. On Debian: sudo apt-get install ${name}`);
  return path;
}

/** Resolves once its log shows that it is ready. */
async function launch(name, args, ready) {
  const child = spawn(programOf(name), args, { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const match = await new Promise((resolve, reject) => {
    let log = "";
    const listen = (text) => {
      if (!ready.test((log += text))) return;
      child.stderr.off("data", listen).resume();
      resolve(ready.exec(log));
    };
    child.stderr.on("data", listen);
    exited.then(() => reject(new Error(`${name} ended: ${log}`)), reject);
  });
  return { match, stop: (signal) => (child.kill(signal), exited) };
}

/** A server that keeps its port and its data when it is started again. */
async function restartable(name, configOf, ready) {
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), "millrace-broker-"))];
  writeFileSync(join(folder, "config"), configOf(port, folder));
  let running;
  const server = {
    folder,
    address: `${HOST}:${port}`,
    start: async () => void (running = await launch(name, ["-c", join(folder, "config")], ready)),
    stop: (signal = "SIGTERM") => running.stop(signal),
    remove: () => running.stop("SIGKILL").then(() => rmSync(folder, { recursive: true, force: true })),
  };
  await server.start();
  return server;
}

export const startNats = (more = "") =>
  restartable(
    "nats-server",
    (port, folder) => `listen: "${HOST}:${port}"\njetstream { store_dir: "${folder}" }\n${more}`,
    /Server is ready/,
  );

export const startMosquitto = (more = "allow_anonymous true") =>
  restartable(
    "mosquitto",
    (port, folder) =>
      `user ${userInfo().username}\npersistence true\npersistence_location ${folder}/\nmax_queued_messages 100000\n` +
      `listener ${port} ${HOST}\n${more}\n`,
    /mosquitto version \S+ running/,
  );

export const hashPasswords = (path) => execFileSync(programOf("mosquitto_passwd"), ["-U", path]);

/** librdkafka's mock cluster. It takes the place of the address given, and makes topics of four partitions on demand. */
export async function startKafka(brokers = 1) {
  const args = ["-C", "-b", `${HOST}:${await freePort()}`, "-t", "keep", "-X", `test.mock.num.brokers=${brokers}`];
  const { match, stop } = await launch("kcat", args, /replaced with (\S+)\s/);
  const kcat = (args, input = "") =>
    new Promise((resolve, reject) => {
      const done = (error, text) => (error ? reject(error) : resolve(text));
      execFile(programOf("kcat"), ["-b", match[1], ...args], { maxBuffer: 2 ** 28 }, done).stdin.end(input);
    });
  return { address: match[1], kcat, remove: () => stop("SIGKILL") };
}

/**
 * The mock can't restart or speak TLS, so this stands before it, and can. It puts its own port into the brokers'
 * answers, or else a client would go round it.
 */
export async function startKafkaFront(kafka, tls) {
  const port = await freePort();
  const sockets = new Set();
  const advertised = (port) => Buffer.concat([Buffer.from(HOST), Buffer.of(0, 0, port >> 8, port & 255)]);
  const relay = (client) => {
    const behind = Number(front.kafka.address.split(":")[1]);
    const broker = connect(behind, HOST).setNoDelay();
    for (const socket of [client, broker]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => [client, broker].forEach((each) => each.destroy()));
    }
    const hold = (bytes, _, pass) => {
      const delayMs = front.delayOf(bytes);
      return delayMs > 0 ? setTimeout(pass, delayMs, null, bytes) : pass(null, bytes);
    };
    client
      .setNoDelay()
      .pipe(new Transform({ transform: hold }))
      .pipe(broker);
    broker.on("data", (bytes) => {
      const at = bytes.indexOf(advertised(behind));
      if (at >= 0) advertised(port).copy(bytes, at);
      client.write(bytes);
    });
  };
  const server = tls ? createTlsServer(tls, relay) : createServer(relay);
  const front = {
    kafka,
    /** How long to hold a request back. */
    delayOf: (_request) => 0,
    address: `${HOST}:${port}`,
    start: () => once(server.listen(port, HOST), "listening"),
    stop: () => {
      sockets.forEach((socket) => socket.destroy());
      return new Promise((resolve) => server.close(resolve));
    },
  };
  await front.start();
  return front;
}

/** A certificate for the loopback address that is its own authority, for a server and its clients alike. */
export function makeCertificate(folder) {
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const subject = ["-subj", "/CN=test", "-addext", `subjectAltName=IP:${HOST},DNS:localhost`];
  const kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-days", "2"];
  execFileSync(programOf("openssl"), ["req", "-x509", ...kind, ...subject, "-out", cert, "-keyout", key], {
    stdio: "ignore",
  });
  const pem = { cert: readFileSync(cert), key: readFileSync(key), ca: readFileSync(cert) };
  return { cert, key, pem, settings: `tls-ca=${cert}&tls-cert=${cert}&tls-key=${key}` };
}
