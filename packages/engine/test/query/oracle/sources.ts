// The streams and tables of every random job, and their random contents.

/** Few values, so that rows collide. Fractions are quarters, whose sums are exact in any order. */
export const VALUES = {
  int: [1, 2, 0, 3, -2],
  bigint: [1, 2, 0, 7, -3],
  double: [1, 0.5, 2, 0, -1.25, 3.75],
  decimal: [1, 0.5, 2, -0.25, 12.75],
  text: ["a", "b", "ab", "B", "a%", "€'x"],
  bool: [true, false],
};

const TYPE_NAMES = {
  int: "INT",
  bigint: "BIGINT",
  double: "DOUBLE",
  decimal: "DECIMAL(8,2)",
  text: "TEXT",
  bool: "BOOLEAN",
};

const columnsOf = (types) => Object.entries(types).map(([name, type]) => ({ name, type }));

export const STREAMS = [
  { name: "A", timed: true, columns: columnsOf({ k: "int", n: "int", x: "double", s: "text" }) },
  { name: "B", timed: true, columns: columnsOf({ k: "int", g: "bigint", s: "text", f: "bool" }) },
  { name: "C", timed: true, columns: columnsOf({ k: "int", d: "decimal", x: "double" }) },
];
export const FIXED_TABLE = { name: "Fixed", key: "k", columns: columnsOf({ k: "int", s: "text", n: "int" }) };
export const TIMED_TABLE = { name: "Timed", key: "k", timed: true, columns: columnsOf({ k: "int", x: "double" }) };
export const SOURCES = [...STREAMS, FIXED_TABLE, TIMED_TABLE];

export function declarationOf({ name, key, timed, columns }) {
  const list = columns.map((it) => `${it.name} ${TYPE_NAMES[it.type]}${it.name === key ? " PRIMARY KEY" : ""}`);
  return `CREATE ${key ? "TABLE" : "STREAM"} ${name} (${list.join(", ")})${timed ? " TIMESTAMP BY ts" : ""};`;
}

function randomRow(choose, { columns, key }) {
  const valueOf = ({ name, type }) => (name !== key && choose.chance(15) ? null : choose.pick(VALUES[type]));
  return Object.fromEntries(columns.map((column) => [column.name, valueOf(column)]));
}

/** Hundreds of records with many different values, so that tables grow, shrink and are reused. */
export function largeInputs(choose) {
  const spread = choose.pick([4, 30, 300]);
  const widened = (value) => {
    if (typeof value === "string") return value + choose.between(0, spread);
    return typeof value === "number" ? value + choose.between(0, spread) : value;
  };
  const timedRows = (source) => {
    let ts = 0;
    const perInstant = choose.pick([8, 25, 100]);
    return choose.several(50, 300, () => {
      if (choose.between(1, perInstant) === 1) ts += choose.pick([1, 1, 1, 2, 8]);
      const fields = Object.entries(randomRow(choose, source)).map(([name, value]) => [name, widened(value)]);
      return { ts, diff: choose.chance(25) ? -1 : 1, ...Object.fromEntries(fields) };
    });
  };
  const timed = [...STREAMS, TIMED_TABLE].map((source) => [source.name, timedRows(source)]);
  return { ...randomInputs(choose), ...Object.fromEntries(timed) };
}

/** Records by source, in time order, with ties and gaps. */
export function randomInputs(choose) {
  const origin = choose.pick([0, 0, 7, -9, 1_700_000_000_001]);
  const timedRows = (source, most) => {
    let ts = origin + choose.between(0, 4);
    const steps = choose.pick([
      [0, 0, 1, 1, 1, 2, 3, 7],
      [0, 0, 0, 1],
      [1, 2, 3, 4],
    ]);
    const count = choose.chance(4) ? 0 : choose.between(most / 2, most);
    return Array.from({ length: count }, () => ({ ts: (ts += choose.pick(steps)), ...randomRow(choose, source) }));
  };
  return {
    ...Object.fromEntries(STREAMS.map((stream) => [stream.name, timedRows(stream, 14)])),
    Fixed: VALUES.int.filter(() => choose.chance(70)).map((k) => ({ ...randomRow(choose, FIXED_TABLE), k })),
    Timed: timedRows(TIMED_TABLE, 8).map((row) => ({ ...row, diff: choose.chance(25) ? -1 : 1 })),
  };
}
