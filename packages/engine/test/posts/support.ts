import { onTestFinished } from "vitest";
import { Recording } from "../support/crash-job.ts";

const HTTP = { kind: "http" };

/** Starts a run whose streams take posts. It is aborted when the test ends. */
export function startPosted(compiled, streams, options = {}, recording = new Recording()) {
  const inputs = Object.fromEntries(streams.map((name) => [name, HTTP]));
  const run = recording.start(compiled, { inputs, ...options });
  const ended = run.finished.catch(() => {});
  const crash = () => (run.abort(new Error("crash")), ended);
  onTestFinished(crash);
  const post = (stream, body, idempotencyKey?, format = "json") =>
    run.post(stream, {
      body: Buffer.from(typeof body === "string" ? body : JSON.stringify(body)),
      format,
      idempotencyKey,
    });
  return {
    run,
    recording,
    crash,
    post,
    /** Each event's reply as a value, or else its whole answer. */
    async answers(...request: Parameters<typeof post>) {
      const answer = await post(...request);
      return answer.events?.map((event) => (event.reply ? JSON.parse(event.reply) : event)) ?? answer;
    },
    async row(table, ...key) {
      const answer = await run.lookup(table, key);
      return answer.kind === "row" ? JSON.parse(answer.row) : answer;
    },
  };
}

/** Two streams that add to the same counters, of which `moves` has a reply. */
export const counters = ({ slack = 0, more = "" } = {}) => `
const COLUMNS = { at: t.timestamp, key: t.text, by: t.int };
const early = j.stream("early", COLUMNS, { time: "at", slack: ${slack} });
const moves = j.stream("moves", COLUMNS, { time: "at", slack: ${slack} });
const totals = j.table("totals", { key: { key: t.text }, columns: { sum: t.int.default(0) } });
const add = {
  access: (op) => ({ sum: op.modify(totals, (e) => e.key, (row, e) => (row.sum += e.by)) }),
  output: { sum: t.int },
  postprocess: (e, r) => ({ sum: r.values.sum }),
};
early.transact("addEarly", add);
moves
  .filter((e) => { if (e.by === 13) throw new Error("unlucky"); return e.by !== 0; })
  .transact("add", add).reply().output("out");
moves.filter((e) => { if (e.by === 0) throw new Error("not on the way to the reply"); return false; }).output("side");
${more}`;
