import { destination, pino, stdTimeFunctions, type Logger } from "pino";
import type { LogLevel } from "../server-settings.ts";
import { systemCodeOf } from "../system-error.ts";

/** What waits while standard error can't be written to, as on a full disk. */
const MAX_WAITING_BYTES = 2 ** 20;
const MAX_CAUSE_LENGTH = 1000;

/** One JSON object a line, on standard error. Each is written at once, so a kill loses none. */
export function createLog(level: LogLevel): Logger {
  const stream = destination({ fd: 2, sync: true, maxLength: MAX_WAITING_BYTES });
  // A log that can't be written must not take the jobs down.
  stream.on("error", () => {});
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, cause: (text: string) => text.slice(0, MAX_CAUSE_LENGTH) },
    },
    stream,
  );
}

/** An error's other members may hold what it was given, such as a request's body or a URL with its password. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause } = error;
  return { type: name, code: systemCodeOf(error), message, stack: cause instanceof Error ? cause.stack : stack };
}
