import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createProgram } from "../../../dist/commands/main.js";
import { EXIT } from "../../../dist/commands/exit-status.js";

const ROOT = fileURLToPath(new URL("../../../../../", import.meta.url));
const SOURCES = ["apps/server/src", "packages/engine/src", "packages/shared/src"];

export function commandFacts(): string[] {
  return [
    ...factsOf(createProgram(), "millrace"),
    ...Object.entries(EXIT).map(([meaning, status]) => `exit status ${status} is ${meaning}`),
    ...variablesInSource().map((name) => `variable ${name}`),
  ];
}

function factsOf(command, call: string): string[] {
  const required = [
    ...command.registeredArguments.filter((argument) => argument.required).map((argument) => argument.name()),
    ...command.options.filter((option) => option.mandatory).map((option) => option.long),
  ];
  return [
    `${call} requires ${required.join(" ") || "nothing"}`,
    ...command.aliases().map((alias) => `${call} is also ${alias}`),
    ...command.registeredArguments.flatMap((argument, at) =>
      withDetails(`${call} argument ${at + 1} ${argument.name()}${argument.variadic ? "..." : ""}`, argument),
    ),
    // A hidden flag is there only to be refused with its reason.
    ...command.options.flatMap((option) => (option.hidden ? [] : withDetails(`${call} ${option.flags}`, option))),
    ...command.commands.flatMap((each) => factsOf(each, `${call} ${each.name()}`)),
  ];
}

function withDetails(fact: string, { argChoices = [], envVar }) {
  return [
    fact,
    ...argChoices.map((choice) => `${fact} may be ${choice}`),
    ...(envVar ? [`${fact} or $${envVar}`] : []),
  ];
}

/** Some belong to no flag. */
function variablesInSource() {
  return SOURCES.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .flatMap((name) => readFileSync(join(ROOT, folder, name), "utf8").match(/(?<="|env\.)MILLRACE_[A-Z_]+/g) ?? []),
  );
}
