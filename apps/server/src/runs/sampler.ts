import type { Run } from "@millrace/engine";
import type { QueryRecord } from "@millrace/shared";
import type { Report } from "./protocol.ts";

/** A plan can have hundreds of operators, so their figures go with only every fifth report. */
const REPORTS_PER_QUERY_STATE = 5;

/** Measures a run for its reports. */
export class Sampler {
  private latestQueries: QueryRecord | null = null;
  private hasHadQueries = false;

  constructor(private samples = 0) {}

  save(): number {
    return this.samples;
  }

  note(record: QueryRecord): void {
    this.latestQueries = record;
  }

  take(run: Run, withQueries: boolean): Pick<Report, "sample" | "queries"> {
    const { seconds, events, outputRows } = run.totals();
    const queries = run.queries.list();
    this.hasHadQueries ||= queries.length > 0;
    const isDue = withQueries || this.samples % REPORTS_PER_QUERY_STATE === 0;
    return {
      sample: {
        id: ++this.samples,
        atMs: seconds * 1000,
        events,
        outputRows,
        settings: run.settings,
        invocations: run.invocations(),
        queries: queries.length > 0 ? this.latestQueries : null,
      },
      queries: this.hasHadQueries && isDue ? { queries, operators: run.queries.operators() } : null,
    };
  }
}
