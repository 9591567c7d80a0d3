// Type-checks the manual's TypeScript, and runs its jobs.
import { compileJob, describeJob } from "@millrace/engine";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { join } from "node:path";
import ts from "typescript";
import { expect, onTestFinished } from "vitest";
import { CHECKOUT } from "./pages.ts";
import { Project } from "./project.ts";

/** The errors in these modules, under the settings of a new project. */
export function typeErrors(modules: Record<string, string>) {
  const project = new Project();
  for (const [name, text] of Object.entries(modules)) project.write(name, text);
  const config = JSON.parse(readFileSync(join(CHECKOUT, "apps/server/template/tsconfig.json"), "utf8"));
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, project.dir);
  expect(fileNames).toHaveLength(Object.keys(modules).length);
  const host = { ...ts.createCompilerHost(options), getCurrentDirectory: () => project.dir };
  return ts
    .getPreEmitDiagnostics(ts.createProgram(fileNames, options, host))
    .map((each) => ts.formatDiagnostic(each, host));
}

/** Gives the address of a server that lasts for this test. */
export async function mockServer(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

const EVENT_COUNT = 100;
const STEP_MS = 15_000;

/** Few keys, values that rise and fall, and pauses between events: something for every window and pattern. */
function madeUp({ name, type }, n: number) {
  if (["ts", "at"].includes(name)) return Date.UTC(2026, 0, 1) + n * STEP_MS;
  if (name === "kind") return "placed";
  if (name === "lines") return [{ sku: "tea", qty: 1 }];
  if (type.startsWith("text")) return "tea";
  if (type.startsWith("bool")) return false;
  return name.endsWith("price") ? [300, 200, 400][n % 3] : 1;
}

/** Runs a job on made-up events. None may be rejected or make it throw, and each output must get a row. */
export async function runJob(file: string, project: Project) {
  const { streams, tables, outputs, params } = describeJob(await compileJob({ path: project.path(file) }));
  const flags = ["--no-check", "--output made-up.out.jsonl"];
  const feed = (name, columns, count) => {
    const rowAt = (n) => Object.fromEntries(columns.map((column) => [column.name, madeUp(column, n)]));
    project.write(
      `made-up-${name}.jsonl`,
      Array.from({ length: count }, (_, n) => JSON.stringify(rowAt(n))).join("\n"),
    );
    flags.push(`--input ${name}=made-up-${name}.jsonl`);
  };
  // A CQL stream's time field need not be a column.
  for (const { name, columns } of streams.filter(({ generators }) => generators.length === 0))
    feed(name, [{ name: "ts", type: "int" }, ...columns], EVENT_COUNT);
  for (const { name, key, columns } of tables) feed(name, [...key, ...columns], 1);
  if (params.some(({ name }) => name === "url"))
    flags.push(`--set url=${await mockServer((_, response) => response.end('{"risk":0.5}'))}`);

  await project.run(`millrace run ${file} ${flags.join(" ")}`);
  const lines = readFileSync(project.path("made-up.out.jsonl"), "utf8").match(/.+/g) ?? [];
  expect(new Set(lines.map((line) => JSON.parse(line).stream))).toEqual(new Set(outputs.map(({ name }) => name)));
}
