// The entry point of a thread that stands between a client and a loopback port, and holds back each reply.
import { connect, createServer, type AddressInfo } from "node:net";
import { parentPort, workerData } from "node:worker_threads";

export interface DelayProxyData {
  readonly port: number;
  readonly delayMs: number;
}

const { port, delayMs } = workerData as DelayProxyData;

const proxy = createServer({ noDelay: true }, (client) => {
  const server = connect({ port, host: "127.0.0.1", noDelay: true });
  for (const socket of [client, server]) {
    socket.on("error", () => {}).on("close", () => [client, server].forEach((each) => each.destroy()));
  }
  client.pipe(server);
  // Timers of one length fire in the order in which they were set. Those that fire together share a write.
  server.on("data", (bytes) =>
    setTimeout(() => {
      client.cork();
      client.write(bytes);
      setImmediate(() => client.uncork());
    }, delayMs),
  );
});
proxy.listen(0, "127.0.0.1", () => parentPort?.postMessage((proxy.address() as AddressInfo).port));
