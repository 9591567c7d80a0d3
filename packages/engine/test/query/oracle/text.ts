/*
 * A piece of a query, written twice: in CQL, and in SQLite's SQL for the single instant `:t`. What is known about a
 * piece travels with it into every text that contains it:
 *
 *   features  the constructs that it uses, so that the test can prove that it reached them all
 *   reads     the streams that it names, each with its Slide window if it has one
 *   traits    see below; they end where the relation becomes a stream
 */

/** Rows can leave, so the query must be a relation. */
export const SHRINKS = "shrinks";
/** Whether rows can leave takes a proof that the engine may or may not find. */
export const MAY_SHRINK = "may shrink";
/** It names something that may count as a stream of its own, so Rstream's instants are open to choice. */
export const UNCLEAR_ARRIVALS = "unclear arrivals";

const NOTHING = { cql: "", sql: "", features: [], reads: [], traits: [] };

export const twice = (cql, sql) => ({ ...NOTHING, cql, sql });
const pieceOf = (part) => (typeof part === "object" ? part : twice(String(part), String(part)));

export function joined(parts, separator = ", ") {
  const pieces = parts.map(pieceOf);
  const all = (name) => [...new Set(pieces.flatMap((piece) => piece[name]))];
  const text = (name) => pieces.map((piece) => piece[name]).join(separator);
  return { cql: text("cql"), sql: text("sql"), features: all("features"), reads: all("reads"), traits: all("traits") };
}

/** A template whose own words are the same in both languages. */
export function both(words, ...parts) {
  return joined(
    words.flatMap((word, index) => [word, parts[index] ?? ""]),
    "",
  );
}

export function noted(feature, piece, ...traits) {
  return { ...piece, features: [...piece.features, feature], traits: [...piece.traits, ...traits] };
}

export const isMonotonic = ({ traits }) => !traits.includes(SHRINKS) && !traits.includes(MAY_SHRINK);
