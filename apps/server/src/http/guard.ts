import type { Request, RequestHandler, Response } from "express";
import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";

const NO_TOKEN =
  "Millrace needs its token. Open the URL that the server printed when it started, " +
  'or send the header "Authorization: Bearer TOKEN".';

export function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

/**
 * Whoever gets past this can run code, so it comes before every route. Host stops a page that has pointed its own
 * domain at this machine, Origin stops any other page from using the browser's cookie, and the token stops the rest.
 */
export function createGuard(token: string, boundHost: string): RequestHandler {
  const names = new Set(["localhost", "127.0.0.1", "::1", boundHost.toLowerCase()]);
  if (isWildcard(boundHost)) names.add(hostname().toLowerCase());
  const isOwnName = (name: string): boolean => names.has(name) || (isWildcard(boundHost) && isIP(name) !== 0);
  const isToken = (given: unknown): boolean => typeof given === "string" && sameSecret(given, token);
  const cookieValue = encodeURIComponent(token);

  return (request, response, next) => {
    const host = request.headers.host?.toLowerCase() ?? "";
    const [, bracketed, plain] = /^(?:\[([0-9a-f:.]+)\]|([^:]+))(?::\d+)?$/.exec(host) ?? [];
    if (!isOwnName(bracketed ?? plain ?? "")) {
      return refuse(response, 403, "This Host is not one of the server's names. To add a name, pass it to --host.");
    }
    if (isFromAnotherPage(request, host)) return refuse(response, 403, "Requests from another Origin are refused.");

    // Cookies are shared by all the ports of a host, and each server has its own token.
    const cookieName = `millrace-token-${request.socket.localPort}`;
    const isPage = request.method === "GET" && !request.path.toLowerCase().startsWith("/trpc");
    if (isPage && isToken(request.query.token)) {
      response.cookie(cookieName, token, { httpOnly: true, sameSite: "strict" });
      return response.redirect(303, withoutToken(request));
    }
    const bearer = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const cookies = request.headers.cookie?.split(/; */) ?? [];
    if (isToken(bearer) || cookies.some((cookie) => sameSecret(cookie, `${cookieName}=${cookieValue}`))) return next();
    refuse(response.set("WWW-Authenticate", "Bearer"), 401, NO_TOKEN);
  };
}

function isFromAnotherPage({ headers }: Request, host: string): boolean {
  const { origin } = headers;
  if (origin !== undefined) return origin !== `http://${host}` && origin !== `https://${host}`;
  // An image or script tag sends no Origin, and a page on another port of this host counts as the same site.
  const site = headers["sec-fetch-site"];
  return (site === "same-site" || site === "cross-site") && headers["sec-fetch-dest"] !== "document";
}

function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

function withoutToken({ originalUrl, path }: Request): string {
  const query = new URLSearchParams(originalUrl.slice(originalUrl.indexOf("?")));
  query.delete("token");
  // A browser takes a path that starts with two slashes for another host.
  return path.replace(/^[/\\]*/, "/") + (query.size > 0 ? `?${query.toString()}` : "");
}

function refuse(response: Response, status: number, message: string): void {
  response.status(status).type("text").send(`${message}\n`);
}
