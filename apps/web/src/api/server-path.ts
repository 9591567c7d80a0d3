/** The server writes it into the page. A unit test has none. */
const baseTag = globalThis.document?.querySelector<HTMLMetaElement>('meta[name="base-path"]');

/** Where the server is on its origin, such as `/` or, behind a proxy, `/millrace/`. */
export const BASE_PATH = baseTag?.content ?? "/";

/** For a path from the server's root that the router doesn't handle, such as a download's. */
export function serverPath(path: string): string {
  return BASE_PATH + path.slice(1);
}
