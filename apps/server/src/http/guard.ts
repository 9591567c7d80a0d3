import type { Request, RequestHandler, Response } from "express";
import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { ServerSettings } from "../server-settings.ts";

const NO_TOKEN =
  "Millrace needs its token. Open the URL that the server printed when it started, " +
  'or send the header "Authorization: Bearer TOKEN".';
const NO_PRODUCERS_ROUTE =
  "A producer's token opens only POST /jobs/NAME/streams/STREAM and GET /jobs/NAME/tables/TABLE/KEY.";

const OTHER_HOST =
  "This Host is not one of the server's names. To add a name, pass it to --host, or a proxy's URL to --public-url.";
const OTHER_ORIGIN = "Requests from another Origin are refused. Behind a proxy, pass its URL to --public-url.";

export function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

/**
 * Whoever gets past this can run code, so it comes before every route. Host stops a page that has pointed its own
 * domain at this machine, Origin stops any other page from using the browser's cookie, and the token stops the rest.
 */
export function createGuard({ token, host: boundHost, publicUrl }: ServerSettings): RequestHandler {
  const names = new Set(["localhost", "127.0.0.1", "::1", boundHost.toLowerCase()]);
  if (isWildcard(boundHost)) names.add(hostname().toLowerCase());
  const isOwnName = (name: string): boolean => names.has(name) || (isWildcard(boundHost) && isIP(name) !== 0);
  const isToken = (given: unknown): boolean => typeof given === "string" && sameSecret(given, token);
  const cookieValue = encodeURIComponent(token);
  const basePath = publicUrl?.pathname ?? "/";
  const publicName = publicUrl?.hostname.replace(/[[\]]/g, "");
  const cookieOptions = {
    httpOnly: true,
    sameSite: "strict",
    secure: publicUrl?.protocol === "https:",
    // With its last slash, the path would not cover the URL that lacks it.
    path: basePath.replace(/(?<=.)\/$/, ""),
  } as const;

  return (request, response, next) => {
    const host = request.headers.host?.toLowerCase() ?? "";
    const [, bracketed, plain] = /^(?:\[([0-9a-f:.]+)\]|([^:]+))(?::\d+)?$/.exec(host) ?? [];
    const name = bracketed ?? plain ?? "";
    if (!isOwnName(name) && name !== publicName) return refuse(response, 403, OTHER_HOST);
    // A proxy may pass the browser's Host on, or put the server's in its place.
    const origins = [publicUrl?.origin, ...(isOwnName(name) ? [`http://${host}`, `https://${host}`] : [])];
    if (isFromAnotherPage(request, origins)) return refuse(response, 403, OTHER_ORIGIN);

    // Cookies are shared by all the ports of a host, and each server has its own token.
    const cookieName = `millrace-token-${request.socket.localPort}`;
    const isPage = request.method === "GET" && !request.path.toLowerCase().startsWith("/trpc");
    if (isPage && isToken(request.query.token)) {
      response.cookie(cookieName, token, cookieOptions);
      return response.redirect(303, withoutToken(request, basePath));
    }
    const bearer = bearerOf(request);
    const cookies = request.headers.cookie?.split(/; */) ?? [];
    if (isToken(bearer) || cookies.some((cookie) => sameSecret(cookie, `${cookieName}=${cookieValue}`))) return next();
    const hint = bearer !== undefined && request.path.startsWith("/jobs/") ? `\n${NO_PRODUCERS_ROUTE}` : "";
    refuse(response.set("WWW-Authenticate", "Bearer"), 401, NO_TOKEN + hint);
  };
}

export function bearerOf({ headers }: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
}

function isFromAnotherPage({ headers }: Request, ownOrigins: (string | undefined)[]): boolean {
  const { origin } = headers;
  if (origin !== undefined) return !ownOrigins.includes(origin);
  // An image or script tag sends no Origin, and a page on another port of this host counts as the same site.
  const site = headers["sec-fetch-site"];
  return (site === "same-site" || site === "cross-site") && headers["sec-fetch-dest"] !== "document";
}

export function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

function withoutToken({ originalUrl, path }: Request, basePath: string): string {
  const query = new URLSearchParams(originalUrl.slice(originalUrl.indexOf("?")));
  query.delete("token");
  // A browser takes a path that starts with two slashes for another host.
  return path.replace(/^[/\\]*/, basePath) + (query.size > 0 ? `?${query.toString()}` : "");
}

function refuse(response: Response, status: number, message: string): void {
  response.status(status).type("text").send(`${message}\n`);
}
