import { compileScript } from "@millrace/shared/cql";
import { Misfit } from "../../../src/columns/conform.ts";
import { rowsOf, valueAt } from "../../../src/columns/rows.ts";
import { formatText, parseText } from "../../../src/formats/index.ts";
import { createFilterKernel, createProjectKernel } from "../../../src/query/expressions/index.ts";
import { fieldsOfColumns } from "../../../src/query/fields.ts";

/** The plan of a query over the stream S, which has these columns. */
export function planOf(columns, query) {
  const { queries, errors } = compileScript(`CREATE STREAM S (${columns}) TIMESTAMP BY ts; ${query};`);
  if (errors.length > 0) throw new Error(`${query}: ${errors[0].message}`);
  return queries[0].plan;
}

/** Rows of S, from lists of values as they would be typed. */
export function changesOf(columns, rows) {
  const fields = fieldsOfColumns(planOf(columns, "Select * From S").columns);
  const read = ({ type }, text) => {
    if (text === null || typeof text === "number") return text;
    const value = parseText(type, text);
    if (value instanceof Misfit) throw new Error(value.cause);
    return value;
  };
  const records = rows.map((row) => Object.fromEntries(fields.map((field, at) => [field.name, read(field, row[at])])));
  return { ...rowsOf(fields, records), time: Float64Array.from(rows.keys()) };
}

/** Runs a plan that only filters and projects. */
export function runPlan(node, input, failures = []) {
  if (node.kind === "scan") return input;
  const context = { startTime: () => 0, onFailure: (failure) => failures.push(failure) };
  const kernel = (node.kind === "filter" ? createFilterKernel : createProjectKernel)(node, context);
  return kernel.advance([runPlan(node.input, input, failures)], 1e9, 1e9).output;
}

/** An expression's result for each row, as text: its value, "NULL", or "fails: …". */
export function evaluate(expression, columns = "unused INT", rows = [[0]]) {
  const plan = planOf(columns, `Select ${expression} As r From S`);
  const failures = [];
  const output = runPlan(plan, changesOf(columns, rows), failures);
  const [{ type }] = fieldsOfColumns(plan.columns);
  const results = [];
  for (const { time, message } of failures) results[time] = `fails: ${message}`;
  for (let row = 0; row < output.length; row++) {
    const value = valueAt(type, output.columns[0], row);
    if (value === null && !type.nullable) throw new Error(`${expression} is NULL, though its type says never`);
    results[output.time[row]] = value === null ? "NULL" : Object.is(value, -0) ? "-0" : formatText(type, value);
  }
  return results;
}
