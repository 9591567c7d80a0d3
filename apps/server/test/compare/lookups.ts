/** Asks the embedded database once for each event. */
export const LOOKUPS = `import { job, t } from "millrace";
export default job("lookups", (j) => {
  j.stream("events", { n: t.int })
    .generator("count", { events: 20 }, (draw) => ({ n: draw.index }))
    .invoke("ask", { sql: "SELECT :n AS same", row: { same: t.int } })
    .output("results");
});`;
