import { getSystemErrorMap } from "node:util";

// By its own path, so that a command that runs no job doesn't load the engine.
export { systemCodeOf } from "@millrace/engine/errors";

/** Such as "no such file or directory", without the call and path that Node adds. */
export function causeOf(thrown: unknown): string {
  const { errno, message } = thrown as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
