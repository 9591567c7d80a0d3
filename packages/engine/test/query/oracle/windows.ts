// What each window holds at the instant :t, in SQL. A stream's table has its columns, `ts`, and `arrival` from 0 up.
import { noted, SHRINKS, twice } from "./text.ts";

const NOW = "Cast(:t As Integer)";

export const HOLDS = {
  unbounded: (table) => `Select * From ${table} Where ts <= ${NOW}`,
  range: (table, range) => `Select * From ${table} Where ts Between ${NOW} - ${range} And ${NOW}`,
  slide(table, range, slide) {
    const boundary = `(${NOW} - (${NOW} % ${slide} + ${slide}) % ${slide})`;
    return `Select * From ${table} Where ts >= ${boundary} - ${range} And ts < ${boundary}`;
  },
  rows(table, { keys = [], rows, slide = 1, range = null }) {
    const partition = keys.length > 0 ? `Partition By ${keys.join(", ")}` : "";
    return `Select * From (
      Select *, Row_Number() Over (${partition} Order By arrival) As place,
        Count(*) Over (${partition}) / ${slide} * ${slide} As newest
      From ${table} Where ts <= ${NOW})
      Where place <= newest And place > newest - ${rows} ${range === null ? "" : `And ts >= ${NOW} - ${range}`}`;
  },
  /** An element stays until one at or after it has been followed by a whole gap of silence. */
  session(table, keys, gap) {
    const beside = (alias) => keys.map((key) => `And ${alias}.${key} Is e.${key}`).join(" ");
    return `Select * From ${table} e Where ts <= ${NOW} And Not Exists (
      Select 1 From ${table} p Where p.ts >= e.ts And p.ts + ${gap} < ${NOW} ${beside("p")} And Not Exists (
        Select 1 From ${table} q Where q.ts > p.ts And q.ts <= p.ts + ${gap} ${beside("q")}))`;
  },
  timedTable: (table, key) => `Select * From ${table} e Where diff = 1 And arrival = (
    Select Max(arrival) From ${table} Where ${key} = e.${key} And ts <= ${NOW})`,
};

/** A stream with a random window. Row windows need a stream whose order within an instant is defined. */
export function windowed(choose, stream) {
  const { table, columns, ordered } = stream;
  const piece = (feature, clause, sql, slide = {}) => {
    const text = { ...twice(`${stream.cql}${clause}`, `(${sql})`), features: stream.features };
    const traits = feature === "unbounded" ? [] : [SHRINKS];
    return { ...noted(`window ${feature}`, text, ...traits), reads: [{ table, ...slide }], columns, hasTime: true };
  };
  const length = () => choose.pick([3, 1, 6, 12]);
  const someKeys = () => [...new Set(choose.several(1, 2, () => choose.pick(columns).name))];
  const partition = (keys) => (keys.length > 0 ? `Partition By ${keys.join(", ")} ` : "");
  const rows = (feature, { keys = [], slide, range }) => {
    const count = choose.pick([2, 1, 3, 5]);
    const rest = `${slide ? ` Slide ${slide}` : ""}${range ? ` Range ${range}` : ""}`;
    const sql = HOLDS.rows(table, { keys, rows: count, slide, range });
    return piece(feature, ` [${partition(keys)}Rows ${count}${rest}]`, sql);
  };
  const unbounded = () =>
    piece("unbounded", choose.pick(["", " [Unbounded]", " [Range Unbounded]"]), HOLDS.unbounded(table));
  const range = (ticks) => piece("range", ` [Range ${ticks}]`, HOLDS.range(table, ticks));
  const hop = (ticks, slide) =>
    piece("slide", ` [Range ${ticks} Slide ${slide}]`, HOLDS.slide(table, ticks, slide), { range: ticks, slide });
  const session = (keys, gap) =>
    piece("session", ` [${partition(keys)}Session ${gap}]`, HOLDS.session(table, keys, gap));
  return choose.oneOf(
    [5, unbounded],
    [6, () => range(length())],
    [2, () => piece("now", " [Now]", HOLDS.range(table, 0))],
    [3, () => hop(length(), choose.pick([3, 1, 2, 5]))],
    [1, () => session(choose.chance(70) ? someKeys() : [], choose.between(1, 3))],
    [2 * ordered, () => rows("rows", {})],
    [2 * ordered, () => rows("partitioned rows", { keys: someKeys() })],
    [ordered, () => rows("rows with slide", { slide: choose.between(2, 4) })],
    [ordered, () => rows("partitioned rows with range", { keys: someKeys(), range: length() })],
  );
}
