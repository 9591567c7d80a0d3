import { Option, type Command } from "commander";
import type { TokenDraft } from "../api/token-schemas.ts";
import { assignment, optionalAssignment, type Assignments } from "./flag-values.ts";

export interface ServerFlags {
  server: string;
  json?: boolean;
}

export interface DeployFlags extends ServerFlags {
  name?: string;
  set?: Assignments;
  input?: Assignments;
  generate?: Assignments;
  setup?: string;
  external?: string[];
  check: boolean;
  dropData?: boolean;
  fresh?: boolean;
  dryRun?: boolean;
}

export type TokenFlags = ServerFlags & Pick<TokenDraft, "scope" | "label">;

/** The commands that manage jobs on a running server. */
export function registerRemote(program: Command): void {
  onServer(program.command("deploy"))
    .description("run a job on a server; if it has run there before, redeploy it and keep its state")
    .argument("<JOB>", "a .ts or .cql file")
    .option("--name <NAME>", "its name on the server (default: the name that it declares)")
    .option("--set <NAME=VALUE>", "a job parameter, or STREAM.SETTING of a generator; repeatable", assignment)
    .option("--input <NAME=SOURCE>", "http (the default for a stream), or a file to upload; repeatable", assignment)
    .option("--generate <STREAM[=GENERATOR]>", "feed a stream from a generator; repeatable", optionalAssignment)
    .option("--setup <FILE>", "any other part of the run's set-up as JSON, such as brokers and sinks")
    .option(
      "--external <PACKAGE>",
      "it is installed on the server, so don't send it; repeatable",
      (name, all?: string[]) => [...(all ?? []), name],
    )
    .option("--no-check", "skip the type check")
    .option("--drop-data", "confirm that the edited job may drop stored data")
    .option("--fresh", "stop its run, and start another with empty state and a new set-up")
    .option("--dry-run", "only show what would happen")
    .action(async (path: string, flags: DeployFlags) => (await import("./remote/deploy.ts")).deploy(path, flags));

  onServer(program.command("status"))
    .description("show a server's jobs, each with its latest run")
    .argument("[NAME]", "only this job")
    .option("--json", "print it as JSON")
    .action(async (name: string | undefined, flags: ServerFlags) =>
      (await import("./remote/status.ts")).status(name, flags),
    );

  onServer(program.command("stop"))
    .description("stop a job on a server, and keep its state for the next deploy")
    .argument("<NAME>", "the job's name on the server")
    .action(async (name: string, flags: ServerFlags) => (await import("./remote/stop.ts")).stop(name, flags));

  registerToken(program.command("token").description("make, list and revoke the tokens of a job's producers"));
}

function registerToken(token: Command): void {
  const onJob = (name: string): Command =>
    onServer(token.command(name)).argument("<NAME>", "the job's name on the server");

  onJob("create")
    .description("make a token, and print its secret")
    .addOption(
      new Option("--scope <SCOPE>", "ingest can post events, and read can look up rows")
        .choices(["ingest", "read"])
        .default("ingest"),
    )
    .option("--label <TEXT>", "says who has it", "command line")
    .action(async (name: string, flags: TokenFlags) => (await import("./remote/tokens.ts")).createToken(name, flags));

  onJob("list")
    .description("show a job's tokens, without their secrets")
    .option("--json", "print it as JSON")
    .action(async (name: string, flags: ServerFlags) => (await import("./remote/tokens.ts")).listTokens(name, flags));

  onJob("revoke")
    .description("revoke a token at once")
    .argument("<ID>", "as list shows it")
    .action(async (name: string, id: string, flags: ServerFlags) =>
      (await import("./remote/tokens.ts")).revokeToken(name, id, flags),
    );
}

function onServer(command: Command): Command {
  return command
    .addOption(new Option("--server <URL>", "as serve prints it").env("MILLRACE_SERVER").makeOptionMandatory())
    .addHelpText("after", "\nThe server's token is taken from its URL, or from MILLRACE_TOKEN.");
}
