/** For each kind of column: its type, its default, and source text that makes a value, or a misfit, from a hash. */
export const COLUMN_KINDS = {
  int: {
    type: "t.int",
    fallback: "7",
    value: "pick(h, [h % 100, -h, 2 ** 53 - 1, -0])",
    misfit: "pick(h, [0.5, NaN, 2 ** 53])",
  },
  bigint: {
    type: "t.bigint",
    fallback: "-1n",
    value: "pick(h, [BigInt(h), 2n ** 63n - 1n, -(2n ** 63n)])",
    misfit: "2n ** 63n",
  },
  float: { type: "t.float", fallback: "0.25", value: "pick(h, [h / 7, NaN, -0, -Infinity])", misfit: '"1"' },
  bool: { type: "t.bool", fallback: "true", value: "h % 2 === 0", misfit: "1" },
  text: { type: "t.text", fallback: '"none"', value: "pick(h, TEXTS).repeat(h % 5)", misfit: "5" },
  enum: { type: 't.enum("x", "y", "z")', fallback: '"y"', value: 'pick(h, ["x", "y", "z"])', misfit: '"w"' },
  timestamp: { type: "t.timestamp", fallback: "1000", value: "h * 1000 - 1e12", misfit: "9e15" },
  json: {
    type: "t.json",
    fallback: "{ a: [1] }",
    value: 'pick(h, [h, null, "é", [h, { b: true }], {}])',
    misfit: "1n",
  },
  decimal: {
    type: "t.decimal(18, 2)",
    fallback: 'decimal("1.5")',
    value: 'pick(h, [decimal(h).times("-0.01"), decimal("9999999999999999.99"), decimal(3)])',
    misfit: 'pick(h, [decimal("0.001"), decimal("1e16")])',
  },
};

/** For each kind of key: its fields, and the key that stands for a small number. */
export const KEY_KINDS = {
  int: { fields: "{ id: t.int }", of: (k) => (k % 3 === 2 ? -k * 2 ** 33 : k), misfit: "0.5" },
  bigint: { fields: "{ id: t.bigint }", of: (k) => (k % 2 ? 2n ** 62n + BigInt(k) : BigInt(-k)), misfit: "2n ** 64n" },
  text: { fields: "{ id: t.text }", of: (k) => ["", "\uffff", "😀", "a"][k % 4] + "k".repeat(k >> 2), misfit: "null" },
  pair: {
    fields: "{ id: t.text, part: t.int }",
    of: (k) => ({ id: ["a", "é", "a1"][k % 3], part: Math.floor(k / 3) - 1 }),
    misfit: '{ id: "a", part: NaN }',
  },
};

/**
 * Every function of a random job hashes all that it can see, and acts on the hash. So one wrong value anywhere changes
 * results, rows and aborts from there on, and a failure depends on state, as a speculative failure must.
 */
export const PRELUDE = String.raw`import { abort, decimal, Decimal, job, t } from "millrace";

const TEXTS = ["", "a", "naïve ", "😀", "\u0000\"\\\n", "\ud800", "long text ".repeat(9)];
const pick = (h, values) => values[(h >>> 5) % values.length];
function show(value) {
  if (value instanceof Decimal) return value.toString() + "d";
  if (Array.isArray(value)) return "[" + value.map(show).join() + "]";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return value + "n";
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  return "{" + Object.keys(value).sort().map((name) => name + ":" + show(value[name])).join() + "}";
}
function hash(...values) {
  const text = show(values);
  let h = 17;
  for (let at = 0; at < text.length; at++) h = Math.imul(h ^ text.charCodeAt(at), 0x9e3779b1) ^ (h >>> 15);
  return Math.imul(h ^ (h >>> 16), 0x85ebca6b) >>> 1;
}
const chance = (h, salt, percent) => hash(h, salt) % 100 < percent;
function risk(h, percent) {
  if (chance(h, "throw", percent)) throw new Error("boom " + (h % 1000));
  return h;
}
const EVENT = {
  at: t.timestamp, a: t.int, b: t.int, n: t.int,
  items: t.list({ k: t.int, tag: t.text.nullable }),
  extra: t.struct({ price: t.decimal(6, 2), big: t.bigint }).nullable,
};
const RESULT = {
  n: t.int, id: t.text, committed: t.bool, duplicate: t.bool, failed: t.text.nullable, reason: t.text.nullable, detail: t.text,
};
const eventOf = (h, at) => ({
  at, a: h % KEYS, b: (h >>> 8) % KEYS, n: h, extra: null,
  items: Array.from({ length: (h >>> 16) % 3 }, (_, index) => ({ k: hash(h, index) % KEYS, tag: null })),
});
`;
