export const ROOT: string;
export const MILLRACE: string;

export function findChromium(): string | undefined;

export function startServer(): Promise<{
  origin: string;
  token: string;
  dataDir: string;
  url: string;
  pid(): number;
  kill(): Promise<void>;
  restart(newToken?: string): Promise<void>;
  stop(): Promise<void>;
}>;
