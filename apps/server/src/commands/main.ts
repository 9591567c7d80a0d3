import { faultOfLimits } from "@millrace/shared/limits";
import { Command, CommanderError } from "commander";
import { millraceVersion } from "../locations.ts";
import { registerBackup } from "./backup.ts";
import { registerBench } from "./bench.ts";
import { registerCheck } from "./check.ts";
import { registerCompare } from "./compare.ts";
import { registerDiff } from "./diff.ts";
import { EXIT } from "./exit-status.ts";
import { registerExplain } from "./explain.ts";
import { registerExport } from "./export.ts";
import { registerInfer } from "./infer.ts";
import { registerInstance } from "./instance.ts";
import { registerInit } from "./init.ts";
import { registerRemote } from "./remote.ts";
import { registerRun } from "./run.ts";
import { registerServe } from "./serve.ts";
import { registerSql } from "./sql.ts";
import { registerTest } from "./test.ts";

/** Each command loads what it needs only once it is chosen, so that all of them start quickly. */
export function createProgram(): Command {
  const program = new Command("millrace")
    .description("A stream processor with ACID transactions and a web IDE")
    .version(millraceVersion())
    .showHelpAfterError("(--help shows the usage)")
    // A mistyped flag is quoted with its value, which may be a URL with a secret in its login, path or options.
    .configureOutput({
      outputError: (text, write) => write(text.replace(/(:\/\/).*?(?='(?: is invalid| from env |\.?$)|$)/gm, "$1…")),
    })
    .exitOverride();
  registerServe(program);
  registerRun(program);
  registerInstance(program);
  registerCompare(program);
  registerCheck(program);
  registerTest(program);
  registerDiff(program);
  registerExplain(program);
  registerExport(program);
  registerInfer(program);
  registerInit(program);
  registerRemote(program);
  registerSql(program);
  registerBackup(program);
  registerBench(program);
  return program;
}

export async function main(argv: string[]): Promise<void> {
  const program = createProgram();
  // With nobody left to read messages, the exit status still tells.
  process.stderr.on("error", () => {});

  try {
    const fault = faultOfLimits();
    if (fault) program.error(`error: ${fault}`);
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.wrongCall;
      return;
    }
    const { failureOf } = await import("../failure.ts");
    const { kind, message } = failureOf(error);
    process.stderr.write(kind === "job" ? `${message}\n` : `error: ${message}\n`);
    process.exitCode = kind === "other" ? EXIT.failed : EXIT.wrongCall;
  }
}
