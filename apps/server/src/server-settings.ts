export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface ServerSettings {
  host: string;
  /** The first of these that is free is used; 0 stands for any. */
  ports: number[];
  dataDir: string;
  token: string;
  /** It opens `/metrics` and nothing else. */
  metricsToken?: string;
  /** Where browsers find the server, if a proxy stands before it. Its path ends with a slash. */
  publicUrl?: URL;
  logLevel: LogLevel;
  shutdownTimeoutMs: number;
  /** A run fails when its process has crashed so often in a row. */
  maxCrashes: number;
  maxUploadBytes: number;
  /** For each run's stored output. */
  maxOutputBytes: number;
  /** For the whole data directory. */
  maxDiskBytes: number;
  /** How many ended runs of each job stay. */
  keepRuns: number;
}

export const DEFAULT_PORT = 4747;

export const DEFAULT_SETTINGS: Omit<ServerSettings, "token"> = {
  host: "127.0.0.1",
  ports: [DEFAULT_PORT, 0],
  dataDir: ".millrace",
  logLevel: "info",
  shutdownTimeoutMs: 25_000,
  maxCrashes: 10,
  maxUploadBytes: 10 * 2 ** 30,
  maxOutputBytes: 2 ** 30,
  maxDiskBytes: 100 * 2 ** 30,
  keepRuns: 100,
};

/** A size as a flag takes it, such as `1.5GiB`. */
export function sizeText(sizeBytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, sizeBytes)) / 10));
  return `${Number((sizeBytes / 1024 ** power).toFixed(1))}${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}
