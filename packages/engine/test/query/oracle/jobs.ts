// A random job: its CQL statements, and the steps from which the model computes its output.
import { expression, predicate } from "./expressions.ts";
import { nested } from "./from.ts";
import { randomKinds, relation } from "./relations.ts";
import { columnsOf, selectList } from "./selects.ts";
import { declarationOf, SOURCES, STREAMS } from "./sources.ts";
import { both, isMonotonic, noted, SHRINKS, UNCLEAR_ARRIVALS } from "./text.ts";

/** Only filters and projects a stream, so it keeps the order. */
function passedOn(job) {
  const { choose } = job;
  const stream = choose.pick(job.streams);
  const columns = stream.columns.map(({ name, type }) => ({ ...both`${name}`, type }));
  const scope = { choose, columns, subquery: null };
  const kinds = randomKinds(choose);
  const isStar = choose.chance(30);
  const list = isStar ? both`*` : selectList(kinds.map((kind) => expression(scope, kind)));
  const where = choose.chance(70) ? both` Where ${predicate(scope)}` : both``;
  const values = isStar ? columns.map(({ sql }) => sql).join(", ") : list.sql;
  return {
    ...noted("filter and project", both`Select ${list} From ${stream.cql}${where}`),
    sql: `Select ts, ${values} From ${stream.table}${where.sql} Order By arrival`,
    columns: isStar ? stream.columns : columnsOf(kinds),
    reads: [{ table: stream.table }],
    mode: "elements",
    ordered: stream.ordered,
  };
}

/** A relation, at times one that the job has already, so that queries share their plans. */
function someRelation(job) {
  if (job.made.length > 0 && job.choose.chance(20)) return noted("shared plan", job.choose.pick(job.made));
  const made = relation(job);
  if (job.openWiths === 0) job.made.push(made);
  return made;
}

function streamed(job) {
  const { choose } = job;
  const body = someRelation(job);
  const operator = choose.pick(["Istream", "Dstream", "Rstream", "Rstream", "Istream"]);
  const hasSlide = body.reads.some(({ slide }) => slide);
  const needsPeriod = !hasSlide && (body.traits.includes(UNCLEAR_ARRIVALS) || body.reads.length === 0);
  const every = operator === "Rstream" && (needsPeriod || choose.chance(25)) ? choose.pick([4, 1, 3]) : null;
  const isInline = body.list && choose.chance(70);
  const text = isInline ? `Select ${operator}(${body.list.cql}) ${body.tail.cql}` : `${operator}(${body.cql})`;
  const feature = every ? "Every" : operator === "Rstream" && hasSlide ? "Rstream with Slide" : operator;
  const cql = every ? `${text} Every ${every}` : text;
  return { ...noted(feature, body), cql, mode: operator.toLowerCase(), every, ordered: body.isSorted };
}

function unmarked(job) {
  const body = someRelation(job);
  if (isMonotonic(body) && body.reads.length > 0)
    return { ...noted("default Istream", body), mode: "istream", ordered: body.isSorted };
  return { ...noted("relation output", body), mode: "changes", mayBeStream: !body.traits.includes(SHRINKS) };
}

/** Adds the query as a step, and returns it as a stream that others can read by the given text. */
function derived(job, query, table, cql, feature) {
  job.steps.push({ ...query, table });
  return {
    table,
    cql,
    columns: query.columns,
    ordered: Boolean(query.ordered),
    features: [...query.features, feature],
  };
}

export function randomJob(choose, maxItems) {
  let names = 0;
  const job = {
    choose,
    name: (prefix) => `${prefix}${++names}`,
    /** How many more items the statement's From clauses may have. */
    room: 0,
    streams: STREAMS.map(({ name, columns }) => ({ table: name, cql: name, columns, ordered: true, features: [] })),
    relations: [],
    made: [],
    /** Inside a With, a relation may use names that mean nothing elsewhere. */
    openWiths: 0,
    steps: [],
    relation: (kinds, outer) => relation(job, kinds, outer),
    streamSubquery() {
      const query = choose.chance(30) ? passedOn(job) : streamed(job);
      return derived(job, query, job.name("s"), `(${query.cql})`, "window on a subquery");
    },
  };
  const statements = SOURCES.map(declarationOf);
  const outputs = [];
  const declare = (kind) => {
    job.room = choose.between(1, maxItems);
    const name = job.name(kind === "VIEW" ? "v" : "q");
    const query = choose.oneOf([4, () => unmarked(job)], [5, () => streamed(job)], [1, () => passedOn(job)]);
    statements.push(`CREATE ${kind} ${name} AS ${query.cql};`);
    const stream = derived(job, query, name, name, "window on a view");
    if (query.mode === "changes") job.relations.push(nested("view", query, name));
    else job.streams.push(stream, stream);
    if (kind === "QUERY") outputs.push(job.steps.at(-1));
  };
  choose.several(0, 3, () => declare(choose.pick(["VIEW", "VIEW", "QUERY"])));
  choose.several(1, 2, () => declare("QUERY"));
  return { source: statements.join("\n"), steps: job.steps, outputs };
}
