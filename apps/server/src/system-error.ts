import { getSystemErrorMap } from "node:util";

export function codeOf(thrown: unknown): string | undefined {
  return (thrown as NodeJS.ErrnoException | null)?.code;
}

/** Such as "no such file or directory", without the call and path that Node adds. */
export function causeOf(thrown: unknown): string {
  const { errno, message } = thrown as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
