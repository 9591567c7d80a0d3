import express, { type RequestHandler } from "express";
import { existsSync } from "node:fs";
import { extname, join } from "node:path";

const PLAIN_NAME = /^\/[\w-][\w.-]*$/;

/** Serves files that have a hash in their names, and so never change. It prefers the build's gzipped copies. */
export function assetRoutes(dir: string): RequestHandler[] {
  const preferGzip: RequestHandler = (request, response, next) => {
    const { path } = request;
    response.vary("Accept-Encoding");
    if (request.acceptsEncodings("gzip") && PLAIN_NAME.test(path) && existsSync(join(dir, `${path}.gz`))) {
      response.type(extname(path)).set("Content-Encoding", "gzip");
      request.url = `${path}.gz`;
    }
    next();
  };
  return [preferGzip, express.static(dir, { immutable: true, maxAge: "1y", fallthrough: false })];
}
