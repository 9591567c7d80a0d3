import { UsageError } from "@millrace/engine";
import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { causeOf, systemCodeOf } from "../system-error.ts";

const DRAIN_POLL_MS = 10;
const SHUTTING_DOWN = `${JSON.stringify({ error: "The server is shutting down, and has not taken this request" })}\n`;

/** The server's port and connections. */
export class Listener {
  private readonly server: Server;
  private readonly sockets = new Set<Socket>();
  private isDraining = false;

  constructor(routes: RequestListener) {
    // Node's defaults would cut off an upload after five minutes, and close a connection that a proxy still counts on.
    this.server = createServer({ requestTimeout: 0, keepAliveTimeout: 65_000 }, (request, response) => {
      if (!this.isDraining) return routes(request, response);
      const headers = { "Content-Type": "application/json", Connection: "close", "Retry-After": "1" };
      response.writeHead(503, headers).end(SHUTTING_DOWN);
    });
    this.server.on("connection", (socket) => {
      this.sockets.add(socket.on("close", () => this.sockets.delete(socket)));
    });
  }

  /** On the first of the ports that is free, which it gives. */
  async listen(host: string, [port, ...others]: number[]): Promise<number> {
    try {
      await once(this.server.listen(port, host), "listening");
      return (this.server.address() as AddressInfo).port;
    } catch (error) {
      if (systemCodeOf(error) === "EADDRINUSE" && others.length > 0) return this.listen(host, others);
      throw new UsageError(`Can't listen on ${host}, port ${port}: ${causeOf(error)}`);
    }
  }

  /** Takes no more requests, and gives those under way so long to be answered. Returns how many it had to cut off. */
  async drain(limitMs: number): Promise<number> {
    const { server, sockets } = this;
    const busy = (): number => [...sockets].filter(({ destroyed }) => !destroyed).length;
    this.isDraining = true;
    server.close();
    for (const endMs = performance.now() + limitMs; ; await delay(DRAIN_POLL_MS)) {
      server.closeIdleConnections();
      // A browser opens connections ahead of need, and Node doesn't count those as idle.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      if (busy() === 0 || performance.now() >= endMs) break;
    }
    const cutOff = busy();
    server.closeAllConnections();
    return cutOff;
  }
}
