import type { Command } from "commander";
import { readFileSync } from "node:fs";
import { causeOf } from "../../system-error.ts";

/**
 * A token from its file, or else from its variable. No flag holds one, since every user can read a command line. The
 * variables are removed, so that no job inherits them.
 */
export function takeToken(command: Command, variable: string, path: string | undefined): string | undefined {
  const inherited = process.env[variable] || undefined;
  delete process.env[variable];
  delete process.env[`${variable}_FILE`];
  const token = path === undefined ? inherited : read(command, path);
  if (token !== undefined && !/^[!-~]([ -~]*[!-~])?$/.test(token))
    command.error(`error: ${path ?? variable} must hold a token: one line of ASCII, without a space at either end`);
  return token;
}

function read(command: Command, path: string): string {
  try {
    return readFileSync(path, "utf8").trim();
  } catch (error) {
    return command.error(`error: Can't read the token in ${path}: ${causeOf(error)}`);
  }
}
