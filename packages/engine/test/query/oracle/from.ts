// The From clause: windowed streams, tables, views and subqueries, and the joins between them.
import { comparable, expression, kindOf, predicate } from "./expressions.ts";
import { FIXED_TABLE, TIMED_TABLE } from "./sources.ts";
import { both, MAY_SHRINK, noted, SHRINKS, twice, UNCLEAR_ARRIVALS } from "./text.ts";
import { HOLDS, windowed } from "./windows.ts";

/** A relation that another query reads, under a name or in parentheses. */
export function nested(feature, relation, cql = `(${relation.cql})`) {
  const traits = relation.traits.includes(SHRINKS) ? [] : [UNCLEAR_ARRIVALS];
  return noted(feature, { ...relation, cql, sql: `(${relation.sql})` }, ...traits);
}

function table({ name, key, timed, columns }) {
  if (!timed) return noted("table", { ...twice(name, name), columns });
  return noted("timestamped table", { ...twice(name, `(${HOLDS.timedTable(name, key)})`), columns }, SHRINKS);
}

function item(job) {
  const { choose } = job;
  const mayNest = job.room-- > 1;
  const source = choose.oneOf(
    [12, () => windowed(choose, choose.pick(job.streams))],
    [1, () => table(FIXED_TABLE)],
    [1, () => table(TIMED_TABLE)],
    [job.relations.length > 0 ? 5 : 0, () => job.relations.at(-choose.between(1, job.relations.length))],
    [3 * mayNest, () => nested("subquery in From", job.relation())],
    [mayNest, () => windowed(choose, job.streamSubquery())],
  );
  const alias = job.name("t");
  const columns = source.columns.map(({ name, type }) => ({ ...both`${alias}.${name}`, name, type }));
  if (source.hasTime && choose.chance(15)) {
    columns.push({ ...noted("Ts", twice(`(Ts(${alias}) % 4)`, `(${alias}.ts % 4)`)), type: "whole" });
  }
  return { ...both`${source} ${choose.pick(["", "As "])}${alias}`, columns };
}

/** Ties some column of one side to one of the other, mostly by equality. */
export function link(choose, left, right) {
  const pairs = left.flatMap((one) => right.filter(({ type }) => comparable(type, one.type)).map((it) => [one, it]));
  if (pairs.length === 0) return both`(1 = 1)`;
  const [one, other] = choose.pick(pairs);
  const computed = () => expression({ choose, columns: left, subquery: null }, kindOf(one.type), 1);
  return choose.oneOf(
    [6, () => both`${one} = ${other}`],
    [1, () => both`${other} = ${computed()}`],
    [1, () => both`${other} Is Not Distinct From ${one}`],
    [2, () => noted("inequality link", both`${one} ${choose.pick(["<", ">=", "<>"])} ${other}`)],
  );
}

/** `conditions` are those that a comma join leaves to the Where clause. */
export function fromClause(job) {
  const { choose } = job;
  let from = { ...item(job), conditions: [], isJoin: false };
  // A comma binds less tightly than Join in SQL, but not in SQLite, so only commas follow one.
  while (job.room > 0 && choose.chance(from.isJoin ? 20 : 35)) {
    const right = item(job);
    const columns = [...from.columns, ...right.columns];
    const more = () =>
      choose.chance(50) ? link(choose, from.columns, right.columns) : predicate({ choose, columns, subquery: null });
    const first = link(choose, from.columns, right.columns);
    const on = choose.chance(35) ? both`${first} ${choose.pick(["And", "And", "Or"])} ${more()}` : first;
    const type = from.conditions.length > 0 ? "comma" : choose.pick(["Inner", "comma", "Left", "Right", "Full"]);
    const text =
      type === "comma"
        ? noted("comma join", both`${from}, ${right}`)
        : noted(
            `${type} Join`,
            both`${from} ${type} Join ${right} On ${on}`,
            ...(type === "Inner" ? [] : [MAY_SHRINK]),
          );
    from = { ...text, columns, conditions: type === "comma" ? [...from.conditions, both`(${on})`] : [], isJoin: true };
  }
  return from;
}
