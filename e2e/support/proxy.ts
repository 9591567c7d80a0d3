import { once } from "node:events";
import { createServer, request as send } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";

/**
 * A reverse proxy on loopback, which passes on only what lies under `path`. One that `rewrites` takes the path off and
 * puts the server's Host in place of the browser's.
 */
export async function startProxy(path: string, rewrites: boolean) {
  const state = { targetPort: 0, strays: [] as string[] };
  const server = createServer((request, response) => {
    const { method, url = "", headers } = request;
    if (!`${url}/`.startsWith(`${path}/`)) {
      state.strays.push(url);
      return void response.writeHead(404).end();
    }
    const host = "127.0.0.1";
    const forwarded = rewrites
      ? { path: url.slice(path.length) || "/", headers: { ...headers, host: `${host}:${state.targetPort}` } }
      : { path: url, headers };
    const onward = send({ host, port: state.targetPort, method, agent: false, ...forwarded }, (answer) => {
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => {});
    });
    onward.on("error", () => (response.headersSent ? response.destroy() : response.writeHead(502).end("<h1>502</h1>")));
    request.pipe(onward);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(state, {
    url: `http://localhost:${(server.address() as AddressInfo).port}${path}`,
    close: () => server.close().closeAllConnections(),
  });
}
