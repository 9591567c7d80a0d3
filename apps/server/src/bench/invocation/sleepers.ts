/** A call sleeps. One with `outlasts` ends only after that many others have, as the generator's first does. */
export const SLEEPERS = `
  import { job, t } from "millrace";
  export default job("sleepers", (j) => {
    let left = 0, release;
    const call = ({ sleepMs, outlasts }) => new Promise((done) => {
      if (outlasts > 0) [left, release] = [outlasts, done];
      else setTimeout(() => { done(); if (--left === 0) setImmediate(release); }, sleepMs);
    });
    j.stream("calls", { ts: t.int, sleepMs: t.int, outlasts: t.int }, { time: "ts" })
      .generator("first-ends-last", { events: 1000 }, (draw) => (
        { ts: draw.index, sleepMs: draw.int(10, 11), outlasts: draw.index === 0 ? draw.count - 1 : 0 }))
      .invoke("sleep", { call })
      .output("results");
  });`;
