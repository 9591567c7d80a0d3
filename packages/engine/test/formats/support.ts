import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";
import { fieldsOf, t, type Schema } from "../../src/columns/column-type.ts";
import { Decimal } from "../../src/columns/decimal.ts";
import type { Field } from "../../src/columns/field.ts";
import { recordAt } from "../../src/columns/rows.ts";
import { readFile, readLive, type DecodedChunk, type ReadOptions } from "../../src/formats/index.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 300);
export const SEEDED = { seed: Number(process.env.MILLRACE_SEED ?? 20_010_101), numRuns: RUNS };
/** The same with more or fewer runs. */
export const seeded = (share: number) => ({ ...SEEDED, numRuns: Math.ceil(share * RUNS) });
export const cuts = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 6 });

export const folder = mkdtempSync(join(tmpdir(), "millrace-formats-"));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
export function saved(content: string | Uint8Array) {
  const path = join(folder, `input-${files++}`);
  writeFileSync(path, content);
  return path;
}

/** The content in pieces of these sizes, over and over. */
export async function* pieces(content: string | Uint8Array, sizes = [Infinity]) {
  const bytes = Buffer.from(content);
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const from = at;
    at += sizes[turn % sizes.length];
    yield await Promise.resolve(bytes.subarray(from, at));
  }
}

export function request(schema: Schema, options: ReadOptions = {}, timeField: string | null = null) {
  return { input: "events", label: "in.txt", fields: fieldsOf(schema), timeField, options };
}

export async function collect(fields: readonly Field[], source: AsyncIterable<DecodedChunk>) {
  const chunks: DecodedChunk[] = [];
  for await (const chunk of source) chunks.push(chunk);
  return {
    records: chunks.flatMap(({ rows }) => Array.from({ length: rows.length }, (_, at) => recordAt(fields, rows, at))),
    lines: chunks.flatMap(({ lines }) => Array.from(lines)),
    rejected: chunks.flatMap(({ rejected }) => rejected),
    progress: chunks.map(({ progress }) => progress),
  };
}

export async function live(content: string | Uint8Array, schema: Schema, sizes?: number[], options?: ReadOptions) {
  const asked = request(schema, options);
  const { records, lines, rejected } = await collect(asked.fields, readLive(pieces(content, sizes), asked));
  return { records, lines, rejected };
}

export function file(content: string | Uint8Array, schema: Schema, options?: ReadOptions, timeField?: string) {
  const asked = request(schema, options, timeField);
  return collect(asked.fields, readFile(saved(content), asked));
}

export const awkwardText = fc.string({
  unit: fc.constantFrom(..."ab ,;\t\"\\\n\r{}[]:é€😀'", "\r\n"),
  maxLength: 30,
});

export const EVERY_TYPE = {
  int: t.int,
  bigint: t.bigint,
  float: t.float,
  maybe: t.float.nullable,
  bool: t.bool.nullable,
  'odd "name"\\': t.text,
  at: t.timestamp,
  money: t.decimal(18, 4),
  side: t.enum("buy", 'se"ll').nullable,
  json: t.json,
  items: t.list({ id: t.bigint, price: t.decimal(18, 2).nullable, at: t.timestamp, tags: t.list(t.text) }),
};

const float = fc.oneof(
  fc.double().map((value) => value + 0),
  fc.integer().map((value) => value / 1000),
);
const time = fc.oneof(fc.integer({ min: -8.64e15, max: 8.64e15 }), fc.integer({ min: 0, max: 2e12 }));
const bigint = fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(-999n, 999n));
const decimalOf = (scale: number) =>
  fc
    .oneof(fc.bigInt(1n - 10n ** 18n, 10n ** 18n - 1n), fc.bigInt(-99_999n, 99_999n))
    .map((units) => new Decimal(units, scale));
const plain = { noNullPrototype: true };

export const everyTypeRecord = fc.record(
  {
    int: fc.oneof(fc.maxSafeInteger(), fc.integer()),
    bigint,
    float,
    maybe: fc.option(float),
    bool: fc.option(fc.boolean()),
    'odd "name"\\': fc.oneof(awkwardText, fc.string({ unit: "binary", maxLength: 90 })),
    at: time,
    money: decimalOf(4),
    side: fc.option(fc.constantFrom("buy", 'se"ll')),
    json: fc.json({ maxDepth: 3 }).map((text): unknown => JSON.parse(text)),
    items: fc.array(
      fc.record({ id: bigint, price: fc.option(decimalOf(2)), at: time, tags: fc.array(awkwardText) }, plain),
      { maxLength: 2 },
    ),
  },
  plain,
);
