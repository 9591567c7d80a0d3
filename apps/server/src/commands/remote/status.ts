import type { JobSummary } from "../../api/job-types.ts";
import { EXIT } from "../exit-status.ts";
import type { ServerFlags } from "../remote.ts";
import { printable, tableLines } from "../sql/table-lines.ts";
import { ServerClient } from "./server-client.ts";

const TOTALS = ["events", "committed", "aborted", "rejected", "late", "errors"] as const;

export async function status(name: string | undefined, flags: ServerFlags): Promise<void> {
  const server = new ServerClient(flags.server);
  const jobs = name === undefined ? await server.query("jobs.list", undefined) : [await server.job(name)];
  jobs.sort((a, b) => (a.name < b.name ? -1 : 1));
  if (flags.json) {
    console.log(
      JSON.stringify({ version: 1, jobs: jobs.map(({ name, lastRun }) => ({ name, run: lastRun })) }, null, 2),
    );
  } else {
    console.log(
      jobs.length === 0 ? "The server has no jobs." : [tableOf(jobs), ...jobs.flatMap(troublesOf)].join("\n"),
    );
  }
  if (name !== undefined && jobs[0].lastRun?.status === "failed") process.exitCode = EXIT.failed;
}

function tableOf(jobs: JobSummary[]): string {
  const columns = [
    ...["job", "status"].map((name) => ({ name })),
    ...["run", "version", "restarts", ...TOTALS].map((name) => ({ name, form: "number" })),
  ];
  const rows = jobs.map(({ name, lastRun: run }) => {
    const figures = run ? [run.number, run.jobVersion, run.restarts, ...TOTALS.map((total) => run.totals[total])] : [];
    const cells = [name, run?.status ?? "never run", ...figures.map((figure) => figure.toLocaleString("en"))];
    return columns.map((_, at) => cells[at] ?? "");
  });
  return [...tableLines({ columns, rows })].join("").trimEnd();
}

function troublesOf({ name, lastRun: run }: JobSummary): string[] {
  const troubles = [run?.failure?.message, run?.endedAt === null ? run.health?.refusal : null];
  return troubles.flatMap((trouble) => (trouble ? `\n${name}: ${trouble.split("\n").map(printable).join("\n")}` : []));
}
