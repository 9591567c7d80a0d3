// Runs a snippet's shell commands, or has the real command line parse them.
import { parseSinkUrl } from "@millrace/shared";
import { parseSourceUrl } from "@millrace/shared/sources";
import { hasScheme } from "@millrace/shared/url-options";
import type { Command } from "commander";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { createProgram } from "../../dist/commands/main.js";
import { withVariables } from "../../dist/commands/run/flags/url-variables.js";
import { newDir } from "../harness.ts";
import { CHECKOUT } from "./pages.ts";
import { ADDRESS_IN_MANUAL, type Project } from "./project.ts";

export async function runScript(script: string, project: Project) {
  const addresses = [...script.matchAll(/(?::\/\/|flink=)([^/\s'"$]*)/g)].map(([, address]) => address);
  const outside = addresses.filter((address) => address !== ADDRESS_IN_MANUAL);
  expect(outside, "A snippet that reaches outside needs not-run").toEqual([]);
  return project.run(project.localize(script));
}

/** The commands of a `console` snippet, each with the output that is shown for it. */
export function exchangesOf(transcript: string) {
  expect(transcript).toMatch(/^\$ /);
  return transcript
    .split(/^\$ /m)
    .slice(1)
    .map((exchange) => {
      const [, command, shown] = /^((?:.*\\\n)*.*)\n?([^]*)$/.exec(exchange);
      return { command, shown };
    });
}

export async function runTranscript(transcript: string, project: Project) {
  for (const { command, shown } of exchangesOf(transcript)) {
    // The reader pastes the address that the server has printed.
    if (command.startsWith("export MILLRACE_SERVER='…'")) {
      project.env.MILLRACE_SERVER = project.server.url.href;
      continue;
    }
    // Each command has a shell of its own, so what one exports is handed on.
    const [, name] = /^export (\w+)=/.exec(command) ?? [];
    const script = name ? `${command}\nprintf %s "$${name}" > exported.txt` : command;
    expectShown(await runScript(script, project), project.localize(shown));
    if (name) project.env[name] = readFileSync(project.path("exported.txt"), "utf8");
  }
}

/** `…` stands for any text within a line, and on a line of its own for any lines. */
export function expectShown(printed: string, shown: string) {
  const linesOf = (text: string) =>
    text
      .trimEnd()
      .split("\n")
      .map((line) => line.trimEnd());
  const escape = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const patterns = linesOf(shown).map((line) =>
    line === "…" ? "(.*\\n)*?" : `${escape(line).replaceAll("…", ".*")}\\n`,
  );
  const actual = `${linesOf(printed).join("\n")}\n`;
  // For the sake of the diff.
  if (!new RegExp(`^${patterns.join("")}$`).test(actual)) expect(actual).toBe(`${linesOf(shown).join("\n")}\n`);
}

/** Bash splits the words, and finds no program to run them with. Restricted, it takes no path to one either. */
function commandsOf(script: string) {
  const prelude = `set -e; PATH=/nowhere; cd() { :; }
    command_not_found_handle() { printf '%s\\0' "$@" $'\\n'; }; set -r\n`;
  const printed = execFileSync("bash", ["--norc", "-c", prelude + withoutSynopsis(script)], { cwd: newDir() });
  return printed
    .toString()
    .split("\0\n\0")
    .slice(0, -1)
    .map((words) => words.split("\0"));
}

/** `bench [SUITE...] [--rounds N]` becomes `bench --rounds 1`. */
function withoutSynopsis(script: string) {
  return script
    .replace(/\[[A-Z]+\.\.\.\]/g, "")
    .replace(/\[(--[\w-]+)( [A-Z]+)?\]/g, (_, flag, value) => (value ? `${flag} 1` : flag));
}

export async function parseScript(script: string) {
  const commands = commandsOf(script);
  expect(commands).not.toEqual([]);
  for (const words of commands) {
    const [program, ...args] = words[0] === "npx" || words[1]?.endsWith("bin/millrace.js") ? words.slice(1) : words;
    if (/millrace(\.js)?$/.test(program)) await parseCall(args);
    else if (program === "npm") expectNpmCall(args);
    else expect(["vitest", "node", "micromamba", "mkdir"]).toContain(program);
    const paths = args.filter((arg) => /^(apps|packages|examples|scripts|benchmarks)\//.test(arg));
    expect(paths.filter((path) => !existsSync(join(CHECKOUT, path)))).toEqual([]);
  }
}

function expectNpmCall([verb, name]: string[]) {
  const { scripts, version } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
  if (!["install", "pack"].includes(verb)) expect(Object.keys(scripts)).toContain(verb === "run" ? name : verb);
  if (name?.endsWith(".tgz")) expect(name).toContain(`millrace-${version}.tgz`);
}

export function commandsUnder(parent: Command): Command[] {
  return parent.commands.flatMap((command) => [command, ...commandsUnder(command)]);
}

async function parseCall(args: string[]) {
  const program = createProgram();
  let flags;
  for (const command of commandsUnder(program)) command.action(() => void (flags = command.opts()));
  await program.parseAsync(args, { from: "user" });

  // The command reads URLs only once it runs.
  const filled = (url: string) => withVariables(url, { PASSWORD: "a", KEY: "b", HOOK_URL: "https://example.com/" });
  for (const [, source] of flags.input ?? [])
    if (hasScheme(source) || source.startsWith("follow:")) parseSourceUrl(filled(source));
  for (const sink of flags.sink ?? []) {
    const [, output, url] = /^(.*?)=(.*)$/.exec(sink);
    parseSinkUrl(output, filled(url));
  }
}
