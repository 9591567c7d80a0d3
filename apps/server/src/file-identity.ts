import { realpathSync, statSync, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** The same for all the names of one file, whether or not it exists yet. Null for a device or pipe. */
export function identify(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? identityOf(stats) : realPathOf(path);
  } catch {
    // Opening it will fail, and say why.
    return resolve(path);
  }
}

export function identityOf(stats: Stats): string | null {
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : null;
}

/** Without links, as far as the path exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}
