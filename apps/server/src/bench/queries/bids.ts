import { compileJob, type CompiledJob, type Rows } from "@millrace/engine";

const BID_STREAM = "CREATE STREAM Bid (ts INT, item INT, bidder INT, price INT) TIMESTAMP BY ts;";
const CHUNK_ROWS = 10_000;

export function compileQueries(queries: readonly string[]): Promise<CompiledJob> {
  return compileJob({ source: [BID_STREAM, ...queries].join("\n"), fileName: "bids.cql" });
}

/** One bid a tick, the same in every run. `items` is how many different ones there are. */
export function bidsBetween(from: number, to: number, items: number): Rows[] {
  return Array.from({ length: Math.ceil((to - from) / CHUNK_ROWS) }, (_, chunk) => {
    const first = from + chunk * CHUNK_ROWS;
    const ts = new Float64Array(Math.min(CHUNK_ROWS, to - first)).map((_, row) => first + row);
    const drawn = (salt: number, count: number): Float64Array => ts.map((tick) => scramble(3 * tick + salt) % count);
    return { length: ts.length, columns: [ts, drawn(0, items), drawn(1, 10), drawn(2, 1_000_000)] };
  });
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  const twice = Math.imul(once ^ (once >>> 16), 0x45d9f3b);
  return (twice ^ (twice >>> 16)) >>> 0;
}
