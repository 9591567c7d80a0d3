import { performance } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import { compileJob, startRun, type CompiledJob, type Rows } from "@millrace/engine";
import type { QuerySettings } from "@millrace/shared";

/** In each query a cheap filter drops most log lines, and the rest are rewritten. `audit` frees the least for its time. */
const QUERIES = `
CREATE QUERY errors AS
  Select n, Length(Regexp_Replace(detail, '[0-9]+', '')) As letters From Log Where Regexp_Like(line, 'error [0-9]+$');
CREATE QUERY audit AS
  Select n, Length(Regexp_Replace(Repeat(line, 1000), '[0-9]+', '')) As letters From Log Where n % 10000 = 0;`;

const DISTINCT_ROWS = 10_000;
const CHUNK_ROWS = 2000;
/** One ordinary row in this many passes the filter. */
const ORDINARY_PASSES = 50;
const DETAIL_REPEATS = 100;
const OUTLIER_COST = 10;

export interface BurstResult {
  readonly peakQueuedBytes: number;
  /** From when a row was due to when its result left. */
  readonly worstLatencyMs: number;
  readonly durationMs: number;
  /** The same under every scheduler. */
  readonly answer: string;
}

/** Log lines among which a share are outliers: they all pass the filter, and their rewrite costs ten times as much. */
export class BurstWorkload {
  private readonly lines: string[] = [];
  private readonly details: string[] = [];

  private constructor(
    readonly job: CompiledJob,
    outlierShare: number,
  ) {
    for (let row = 0; row < DISTINCT_ROWS; row++) {
      const isOutlier = Math.floor((row + 1) * outlierShare) > Math.floor(row * outlierShare);
      const level = isOutlier || row % ORDINARY_PASSES === 0 ? "error" : "trace";
      this.lines.push(`${`request ${row} for /orders `.repeat(4)}${level} ${row}`);
      this.details.push(`order ${row} of user ${row % 97} `.repeat(DETAIL_REPEATS * (isOutlier ? OUTLIER_COST : 1)));
    }
  }

  /** Rows get the time of their arrival unless they are `numbered`, which makes the output the same in every run. */
  static async create(outlierShare: number, time: "arrival" | "numbered" = "arrival"): Promise<BurstWorkload> {
    const source = `CREATE STREAM Log (n INT, line TEXT, detail TEXT)${time === "numbered" ? " TIMESTAMP BY n" : ""};${QUERIES}`;
    return new BurstWorkload(await compileJob({ source, fileName: "burst.cql" }), outlierShare);
  }

  /** The rows a millisecond that the job keeps up, over this many. */
  async capacity(rows: number): Promise<number> {
    return rows / (await this.run(rows, Infinity, { scheduler: "fifo" })).durationMs;
  }

  /** This many rows at a steady rate, from the moment at which the first is asked for. */
  async *burst(rows: number, rowsPerMs: number, onStart?: (nowMs: number) => void): AsyncIterable<Rows> {
    const startMs = performance.now();
    onStart?.(startMs);
    for (let sent = 0; sent < rows;) {
      const due = Math.min(rows, Math.floor((performance.now() - startMs) * rowsPerMs), sent + maxChunk(rowsPerMs));
      if (due <= sent) await setTimeout(1);
      else yield rowsBetween(sent, (sent = due), this.lines, this.details);
    }
  }

  /** Sends this many rows at a steady rate, into queues that can hold them all. At an infinite rate the job pushes back. */
  async run(rows: number, rowsPerMs: number, settings: Partial<QuerySettings>): Promise<BurstResult> {
    let [startMs, worstLatencyMs, peakQueuedBytes, count, length] = [0, 0, 0, 0, 0];
    await startRun(this.job, {
      inputs: { Log: { kind: "rows", rows: this.burst(rows, rowsPerMs, (nowMs) => (startMs = nowMs)) } },
      settings: { ...settings, queueRows: rowsPerMs === Infinity ? CHUNK_ROWS : rows + 1 },
      onQueries: (record) => (peakQueuedBytes = Math.max(peakQueuedBytes, record.peakQueuedBytes)),
      onOutput(slices) {
        for (const {
          rows: { columns },
          from,
          to,
        } of slices) {
          worstLatencyMs = Math.max(
            worstLatencyMs,
            performance.now() - startMs - (columns[0][from] as number) / rowsPerMs,
          );
          count += to - from;
          for (let row = from; row < to; row++) length += columns[1][row] as number;
        }
      },
    }).finished;
    return {
      peakQueuedBytes,
      worstLatencyMs,
      durationMs: performance.now() - startMs,
      answer: `${count} rows, ${length} characters`,
    };
  }
}

/** Only unpaced input is cut up: paced input comes as it falls due. */
function maxChunk(rowsPerMs: number): number {
  return rowsPerMs === Infinity ? CHUNK_ROWS : Infinity;
}

function rowsBetween(from: number, to: number, lines: readonly string[], details: readonly string[]): Rows {
  const length = to - from;
  const [n, line, detail] = [new Float64Array(length), new Array<string>(length), new Array<string>(length)];
  for (let row = 0; row < length; row++) {
    n[row] = from + row;
    line[row] = lines[(from + row) % DISTINCT_ROWS];
    detail[row] = details[(from + row) % DISTINCT_ROWS];
  }
  return { length, columns: [n, line, detail] };
}
