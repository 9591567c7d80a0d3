import { expect } from "vitest";
import { compileScript, explain, nodesOf, optimize } from "../../src/cql/index.ts";

export const SOURCES = `
  CREATE STREAM Bid (item INT, bidder INT, price INT, note TEXT) TIMESTAMP BY ts;
  CREATE STREAM Open (item INT, seller INT, reserve DOUBLE) TIMESTAMP BY ts;
  CREATE TABLE Item (item INT PRIMARY KEY, name TEXT);
  CREATE TABLE Rate (item INT PRIMARY KEY, rate DOUBLE) TIMESTAMP BY ts;
`;

export function bound(text, sources = SOURCES) {
  const script = compileScript(sources + text);
  expect(script.errors).toEqual([]);
  return script.queries;
}

export const optimized = (text) => optimize(bound(text));

/** The labels of an optimized query's nodes, from the top down and left to right. */
export function steps(text) {
  return explain(optimized(text))
    .split("\n")
    .slice(1)
    .map((line) => line.replace(/^[ │├└─]+/, ""));
}

export function nodesOfKind(queries, kind) {
  return nodesOf(queries.map(({ plan }) => plan)).filter((node) => node.kind === kind);
}

/** Each fault, with the text that it points at. */
export function faults(text) {
  const whole = SOURCES + text;
  return compileScript(whole).errors.map(({ at, ...fault }) => ({ ...fault, text: whole.slice(at.from, at.to) }));
}
