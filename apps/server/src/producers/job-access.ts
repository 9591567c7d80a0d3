import type { ProducerToken } from "../api/token-schemas.ts";
import type { ActiveRun } from "../runs/active-run.ts";
import type { ProcessLink } from "../runs/process-link.ts";
import type { Workspace } from "../services/workspace.ts";
import { JobLine, type Respond } from "./job-line.ts";
import { errorReply, type Reply } from "./messages.ts";

/** How long a request waits for a job that is starting, restarting or being redeployed. */
const LINK_LIMIT_MS = 5000;

const NO_TOKEN = errorReply(
  401,
  "This needs one of the job's own tokens, as \"Authorization: Bearer TOKEN\". The server's token is not taken here",
);
const OTHER_JOB = errorReply(403, "This token is not for a job of this name");
const OTHER_SCOPE = {
  ingest: errorReply(403, "This token can only read. Posting needs an ingest token"),
  read: errorReply(403, "This token can only post. Reading needs a read token"),
};
const NOT_RUNNING = errorReply(503, "The job isn't running");
const NOT_READY = errorReply(503, "The job is starting, and has not taken this request");

/** The way from a producer's token to its job's process, whatever protocol the producer speaks. */
export class JobAccess {
  private readonly lines = new WeakMap<ProcessLink, JobLine>();

  constructor(
    private readonly workspace: Pick<Workspace, "jobs" | "tokens">,
    private readonly liveRun: (jobId: number) => ActiveRun | undefined,
  ) {}

  /** The job's id, or a refusal that doesn't tell which jobs exist. */
  authorize(secret: string | undefined, jobName: string, scope: ProducerToken["scope"]): number | Reply {
    const token = secret === undefined ? undefined : this.workspace.tokens.find(secret);
    if (!token) return NO_TOKEN;
    if (token.jobId !== this.workspace.jobs.idOf(jobName)) return OTHER_JOB;
    return token.scope === scope ? token.jobId : OTHER_SCOPE[scope];
  }

  withLine(jobId: number, use: (line: JobLine) => void, refuse: Respond): void {
    const run = this.liveRun(jobId);
    if (!run) return refuse(NOT_RUNNING);
    if (run.link) return use(this.lineOf(run.link));
    void run.linked(LINK_LIMIT_MS).then(() => {
      const now = this.liveRun(jobId);
      if (now?.link) use(this.lineOf(now.link));
      else refuse(now ? NOT_READY : NOT_RUNNING);
    });
  }

  private lineOf(link: ProcessLink): JobLine {
    let line = this.lines.get(link);
    if (!line) this.lines.set(link, (line = new JobLine(link)));
    return line;
  }
}
