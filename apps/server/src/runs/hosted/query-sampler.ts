import type { RunQueries } from "@millrace/engine";
import type { QueryState } from "../../api/result-types.ts";

/** A plan can have hundreds of operators, so their figures go with only every fifth report. */
const REPORTS_PER_QUERY_STATE = 5;

/** Says how a run's queries stand, for some of its reports. */
export class QuerySampler {
  private reports = 0;
  private hasHadQueries = false;

  take(runQueries: RunQueries, isWanted: boolean): QueryState | null {
    const queries = runQueries.list();
    this.hasHadQueries ||= queries.length > 0;
    const isDue = this.reports++ % REPORTS_PER_QUERY_STATE === 0 || isWanted;
    return this.hasHadQueries && isDue ? { queries, operators: runQueries.operators() } : null;
  }
}
