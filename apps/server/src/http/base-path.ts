import type { RequestListener } from "node:http";

/**
 * Takes the public URL's path, which ends with a slash, off each request that has it. One without it is served too: it
 * comes from a probe or a producer that calls the server directly, or from a proxy that has taken the path off itself.
 */
export function underBasePath(basePath: string, routes: RequestListener): RequestListener {
  if (basePath === "/") return routes;
  const prefix = basePath.slice(0, -1);
  return (request, response) => {
    const rest = request.url?.startsWith(prefix) ? request.url.slice(prefix.length) : null;
    if (rest !== null && /^($|[/?])/.test(rest)) request.url = rest.startsWith("/") ? rest : `/${rest}`;
    routes(request, response);
  };
}
