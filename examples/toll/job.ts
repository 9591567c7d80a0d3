/**
 * Position reports update each road segment's mean speed and vehicle count, which set its toll.
 *
 * This is the Toll Processing workload: a segment charges 2 × (count − 50)² once it is both slow and crowded.
 */
import { job, t } from "millrace";

const SLOW_SPEED = 40;
const CROWDED_COUNT = 50;

export default job("toll", (j) => {
  const reports = j.stream("reports", { ts: t.int, vehicle: t.int, segment: t.int, speed: t.int }, { time: "ts" });
  const speeds = j.table("speeds", {
    key: { segment: t.int },
    columns: { reports: t.int.default(0), total: t.int.default(0) },
  });
  const visits = j.table("visits", { key: { segment: t.int, vehicle: t.int }, columns: { reports: t.int.default(0) } });
  const counts = j.table("counts", { key: { segment: t.int }, columns: { vehicles: t.int.default(0) } });

  reports
    .transact("charge", {
      access: (op) => {
        const meanSpeed = op.modify(
          speeds,
          (report) => report.segment,
          (speed, report) => {
            speed.reports++;
            speed.total += report.speed;
            return speed.total / speed.reports;
          },
        );
        const firstVisit = op.modify(
          visits,
          ({ segment, vehicle }) => ({ segment, vehicle }),
          (visit) => ++visit.reports === 1,
        );
        const vehicles = op.using({ firstVisit }).modify(
          counts,
          (report) => report.segment,
          (count, _, c) => (c.firstVisit ? ++count.vehicles : count.vehicles),
        );
        return { meanSpeed, firstVisit, vehicles };
      },
      output: { vehicle: t.int, segment: t.int, toll: t.int.nullable },
      postprocess: ({ vehicle, segment }, outcome) => ({
        vehicle,
        segment,
        toll: outcome.committed ? tollFor(outcome.values.meanSpeed, outcome.values.vehicles) : null,
      }),
    })
    .output("results");

  const settings = { segments: t.int.default(100), vehicles: t.int.default(500), skew: t.float.default(0.2) };
  reports.generator("traffic", { events: 500_000, settings }, (draw, { segments, vehicles, skew }) => {
    const segment = draw.zipf(segments, skew);
    const jammed = segment % 4 === 0;
    const speed = jammed ? draw.int(0, 50) : draw.int(30, 100);
    return { ts: draw.index, vehicle: draw.int(1, vehicles), segment, speed };
  });
});

function tollFor(meanSpeed: number, vehicles: number): number {
  return meanSpeed < SLOW_SPEED && vehicles > CROWDED_COUNT ? 2 * (vehicles - CROWDED_COUNT) ** 2 : 0;
}
