/*
 * What a job must output, found the slow way: SQLite computes each relation from nothing at every tick of the clock,
 * and Istream, Dstream and Rstream are taken from those bags by their definitions.
 *
 * A job is a list of steps, each of which fills a table that later steps can put windows on:
 *   { table, columns, sql, reads, mode, every }
 * The mode is istream, dstream, rstream or changes; or `elements`, whose SQL selects a stream's rows with their time.
 */
import Database from "libsql";

const MAX_ROWS = 1000;
const AFFINITIES = { int: "Integer", bigint: "Integer", whole: "Integer", bool: "Integer", text: "Text" };

class TooLarge extends Error {}

function store(database, table, columns, elements) {
  const list = columns.map(({ name, type }) => `${name} ${AFFINITIES[type] ?? "Real"}`);
  database.exec(`Create Table ${table} (ts Integer, arrival Integer, diff Integer, ${list.join(", ")})`);
  const insert = database.prepare(`Insert Into ${table} Values (?, ?, ?, ${columns.map(() => "?").join(", ")})`);
  elements.forEach(({ ts, diff, values }, arrival) =>
    insert.run([ts ?? null, arrival, diff ?? 1, ...values.map((it) => (typeof it === "boolean" ? Number(it) : it))]),
  );
}

/** Ascending from the first column, with NULLs last. */
function byValue(left, right) {
  const at = left.findIndex((value, index) => value !== right[index]);
  if (at < 0) return 0;
  return right[at] === null || (left[at] !== null && left[at] < right[at]) ? -1 : 1;
}

function without(bag, others) {
  const counts = new Map();
  for (const key of others.map((row) => JSON.stringify(row))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return bag.filter((row) => {
    const key = JSON.stringify(row);
    return counts.set(key, (counts.get(key) ?? 0) - 1).get(key) < 0;
  });
}

function isReported({ every, reads }, ts, streams) {
  const periods = every ? [every] : reads.flatMap(({ slide }) => slide ?? []);
  if (periods.length > 0) return periods.some((period) => ts % period === 0);
  return reads.some(({ table }) => streams.get(table).elements.some((element) => element.ts === ts));
}

/** A query goes on as long as the streams that it reads, and until its Slide windows have emptied. */
function endOf({ reads }, last, streams) {
  const ends = reads.map(({ table, range, slide }) => {
    const { elements, end } = streams.get(table);
    if (!slide || elements.length === 0) return end;
    return Math.max(end, (Math.floor((elements.at(-1).ts + range) / slide) + 1) * slide);
  });
  return Math.max(last, ...ends);
}

function recompute(database, step, start, end, streams) {
  if (step.mode === "elements") {
    const rows = database.prepare(step.sql).raw().all();
    return rows.map(([ts, ...values]) => ({ ts, values }));
  }
  const statement = database.prepare(`Select * From (${step.sql}) Where :t Is Not Null Limit ${MAX_ROWS}`).raw();
  const elements = [];
  let before = [];
  for (let ts = start; ts <= end; ts++) {
    const now = statement.all({ t: ts }).sort(byValue);
    if (now.length === MAX_ROWS) throw new TooLarge();
    const emit = (rows, diff) => elements.push(...rows.map((values) => ({ ts, values, diff })));
    if (step.mode === "istream") emit(without(now, before));
    if (step.mode === "dstream") emit(without(before, now));
    if (step.mode === "rstream" && isReported(step, ts, streams)) emit(now);
    if (step.mode === "changes") {
      emit(without(before, now), -1);
      emit(without(now, before), 1);
    }
    before = now;
  }
  if (elements.length > 5 * MAX_ROWS) throw new TooLarge();
  return elements;
}

/** The elements of each step by its table, or null if the job has no clock or is too large for SQLite. */
export function runModel(sources, steps, inputs) {
  const timesOf = (some) => some.flatMap(({ name }) => inputs[name].flatMap(({ ts }) => ts ?? []));
  const start = Math.min(...timesOf(sources.filter(({ key }) => !key)));
  const last = Math.max(...timesOf(sources));
  if (start === Infinity) return null;
  const database = new Database(":memory:");
  const streams = new Map();
  const add = (table, columns, elements, end) => {
    store(database, table, columns, elements);
    streams.set(table, { elements, end });
  };
  try {
    database.exec("Pragma case_sensitive_like = On");
    for (const { name, columns } of sources) {
      const elementOf = (row) => ({ ts: row.ts, diff: row.diff, values: columns.map((column) => row[column.name]) });
      add(name, columns, inputs[name].map(elementOf), last);
    }
    for (const step of steps) {
      const end = endOf(step, last, streams);
      add(step.table, step.columns, recompute(database, step, start, end, streams), end);
    }
    return new Map(steps.map(({ table }) => [table, streams.get(table).elements]));
  } catch (error) {
    if (error instanceof TooLarge || error.message === "parser stack overflow") return null;
    throw error;
  } finally {
    database.close();
  }
}
