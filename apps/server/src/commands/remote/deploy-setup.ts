import { messageOf, UsageError } from "@millrace/engine";
import type { JobDescription } from "@millrace/shared";
import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import type { RunDetail } from "../../api/run-types.ts";
import { runSetupSchema, type RunSetup } from "../../api/setup-schemas.ts";
import { causeOf } from "../../system-error.ts";
import type { DeployFlags } from "../remote.ts";
import { checkGenerators, generatorInput, setGeneratorSetting } from "./deploy-generators.ts";

export interface PlannedSetup {
  setup: RunSetup;
  /** The files that are to be uploaded and become inputs, by stream or table. */
  files: Map<string, string>;
}

/** The flags, over the --setup file, over what the run has had so far. */
export function planSetup(job: JobDescription, flags: DeployFlags, run: RunDetail | undefined): PlannedSetup {
  const earlier = run?.setup;
  // A run reads a file once, so the command that started it can be given again.
  const keepsFiles = run !== undefined && hasState(run) && run.status !== "failed";
  const setup = parseSetup({ ...(earlier && stillDeclared(earlier, job)), ...readSetup(flags.setup) }, flags.setup);
  const assignments = [...(flags.set ?? [])];
  const isParam = ([name]: [string, string]): boolean => job.params.some((param) => param.name === name);
  setup.params = { ...setup.params, ...Object.fromEntries(assignments.filter(isParam)) };
  const missing = job.params.find(
    ({ name, defaultText }) => defaultText === null && !Object.hasOwn(setup.params, name),
  );
  if (missing) throw new UsageError(`The parameter "${missing.name}" has no default. Give it with --set`);

  const names = inputNames(job);
  const declared = (written: string): string => {
    const name = find(names, written);
    if (name !== undefined) return name;
    const hint =
      earlier && Object.hasOwn(earlier.inputs, written)
        ? '. The run has an input for it: give new "inputs" in --setup'
        : "";
    throw new UsageError(`There is no stream or table "${written}". The job has: ${names.join(", ")}${hint}`);
  };
  const inputs = new Map(Object.entries(setup.inputs).map(([name, input]) => [declared(name), input]));
  const files = new Map<string, string>();
  for (const [name, generator] of flags.generate ?? [])
    inputs.set(declared(name), generatorInput(generator, inputs.get(declared(name))));
  for (const [name, source] of flags.input ?? []) {
    if (source === "http") inputs.set(declared(name), { kind: "http" });
    else if (!keepsFiles || inputs.get(declared(name))?.kind !== "upload")
      files.set(declared(name), checkedFile(source));
  }
  for (const [name, value] of assignments.filter((each) => !isParam(each))) setGeneratorSetting(inputs, name, value);
  checkGenerators(job, inputs);
  // A run that was started with no inputs is fed by its generators, and stays so.
  const isGenerated = earlier !== undefined && Object.keys(earlier.inputs).length + inputs.size + files.size === 0;
  for (const { name } of isGenerated ? [] : job.streams)
    if (!inputs.has(name) && !files.has(name)) inputs.set(name, { kind: "http" });
  return { setup: { ...setup, inputs: Object.fromEntries(inputs) }, files };
}

/** Whether a deploy goes on with this run, rather than starting another. */
export function hasState({ isDurable, status, description }: RunDetail): boolean {
  return isDurable && status !== "finished" && (status !== "failed" || description !== null);
}

function inputNames({ streams, tables }: JobDescription): string[] {
  return [...streams, ...tables].map(({ name }) => name);
}

function find(names: string[], written: string): string | undefined {
  return names.find((name) => name === written) ?? names.find((name) => name.toLowerCase() === written.toLowerCase());
}

function stillDeclared(setup: RunSetup, job: JobDescription): RunSetup {
  const params = Object.entries(setup.params).filter(([name]) => job.params.some((param) => param.name === name));
  // A stream may have been renamed, and must not lose any other input unnoticed.
  const inputs = Object.entries(setup.inputs).filter(
    ([name, { kind }]) => kind !== "http" || find(inputNames(job), name) !== undefined,
  );
  // The server keeps the settings in force, which may have been changed since the run started.
  return { ...setup, params: Object.fromEntries(params), inputs: Object.fromEntries(inputs), settings: {} };
}

function readSetup(path: string | undefined): object {
  if (path === undefined) return {};
  let setup: unknown;
  try {
    setup = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new UsageError(
      `Can't read the set-up ${path}: ${error instanceof SyntaxError ? messageOf(error) : causeOf(error)}`,
    );
  }
  if (typeof setup === "object" && setup !== null && !Array.isArray(setup)) return setup;
  throw new UsageError(`The set-up ${path} must be a JSON object`);
}

function parseSetup(setup: object, path = ""): RunSetup {
  const { data, error } = runSetupSchema.strict().safeParse(setup);
  if (data) return data;
  throw new UsageError(`The set-up ${path} is wrong:\n${z.prettifyError(error)}`);
}

function checkedFile(path: string): string {
  if (/^(follow:|archive:|\w+:\/\/)/.test(path))
    throw new UsageError("--input takes http or a file. Give brokers, archives and followed files in --setup");
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  throw new UsageError(`There is no file ${path}`);
}
