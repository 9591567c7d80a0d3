// Computes a plan's relation from whole tables, in the most direct way, and checks its types on the way.

class Failure extends Error {}

const strict =
  (compute) =>
  (...values) =>
    values.includes(null) ? null : compute(...values);
const divisor = (value) => {
  if (value === 0) throw new Failure();
  return value;
};
const anyOf = (values) => (values.includes(true) ? true : values.includes(null) ? null : false);
const equal = strict((a, b) => a === b);

const CALLS = {
  "=": equal,
  "<>": strict((a, b) => a !== b),
  "<": strict((a, b) => a < b),
  "<=": strict((a, b) => a <= b),
  ">": strict((a, b) => a > b),
  ">=": strict((a, b) => a >= b),
  "+": strict((a, b) => a + b),
  "-": strict((a, b) => a - b),
  "*": strict((a, b) => a * b),
  "/": strict((a, b) => Math.trunc(a / divisor(b))),
  "%": strict((a, b) => a % divisor(b)),
  negate: strict((a) => 0 - a),
  not: strict((a) => !a),
  in: (value, ...list) => anyOf(list.map((item) => equal(value, item))),
  "is null": (a) => a === null,
  "is distinct from": (a, b) => a !== b,
  coalesce: (...values) => values.find((value) => value !== null) ?? null,
};

function compute(expression, row) {
  switch (expression.kind) {
    case "column":
      if (row[expression.index] === undefined) throw new Error(`No column ${expression.index}`);
      return row[expression.index];
    case "literal":
      return expression.value;
    case "cast":
      return compute(expression.arg, row);
    case "case": {
      const taken = expression.branches.find(({ when }) => holds(when, row));
      return compute(taken?.then ?? expression.otherwise, row);
    }
    case "call":
      return CALLS[expression.name](...expression.args.map((arg) => compute(arg, row)));
    default: {
      const deciding = expression.kind === "or";
      let result = !deciding;
      for (const arg of expression.args) {
        const value = compute(arg, row);
        if (value === deciding) return deciding;
        if (value === null) result = null;
      }
      return result;
    }
  }
}

function holds(condition, row) {
  return condition.kind === "and" ? condition.args.every((arg) => holds(arg, row)) : compute(condition, row) === true;
}

function groups(rows, columns) {
  const found = new Map();
  for (const row of rows) {
    const key = JSON.stringify(columns.map((index) => row[index]));
    found.set(key, [...(found.get(key) ?? []), row]);
  }
  return [...found.values()];
}

function aggregated({ function: name, argument, distinct, filter }, rows) {
  const all = rows
    .filter((row) => filter === null || row[filter])
    .map((row) => (argument === null ? 1 : row[argument]));
  if (name === "single" && all.length > 1) throw new Failure();
  const values = (distinct ? [...new Set(all)] : all).filter((value) => value !== null);
  if (name === "count") return values.length;
  if (values.length === 0) return null;
  const sum = values.reduce((a, b) => a + b);
  return { single: values[0], sum, avg: sum / values.length, min: Math.min(...values), max: Math.max(...values) }[name];
}

function order(keys, a, b) {
  for (const { column, descending, nullsFirst } of keys) {
    if (a[column] === b[column]) continue;
    if (a[column] === null || b[column] === null) return (a[column] === null) === nullsFirst ? -1 : 1;
    return a[column] < b[column] !== descending ? -1 : 1;
  }
  return 0;
}

function ranked(node, rows) {
  const ties = node.input.columns.map((_, column) => ({ column, descending: false, nullsFirst: false }));
  const sorted = rows.toSorted((a, b) => order([...node.orderBy, ...ties], a, b));
  return sorted.flatMap((row, place) => {
    const before = sorted.filter((other) => order(node.orderBy, other, row) < 0);
    const keys = node.orderBy.map(({ column }) => column);
    const rank = 1 + { row_number: place, rank: before.length, dense_rank: groups(before, keys).length }[node.ranking];
    if (rank <= node.offset || rank > node.offset + (node.limit ?? Infinity)) return [];
    return [node.emitsRank ? [...row, rank] : row];
  });
}

function combined({ operator, all, columns }, left, right) {
  return groups([...left, ...right], [...columns.keys()]).flatMap(([row]) => {
    const [a, b] = [left, right].map((side) => side.filter((other) => `${other}` === `${row}`).length);
    const [x, y] = all ? [a, b] : [Math.min(a, 1), Math.min(b, 1)];
    const copies = { union: all ? x + y : 1, except: Math.max(0, x - y), intersect: Math.min(x, y) }[operator];
    return Array(copies).fill(row);
  });
}

export function evaluate(plan, tables) {
  let failures = 0;
  const attempt = (action, otherwise) => {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      failures++;
      return otherwise;
    }
  };
  const matches = (node, a, b) =>
    node.keys.every(({ left, right, nullsMatch }) => a[left] === b[right] && (nullsMatch || a[left] !== null)) &&
    (node.condition === null || attempt(() => holds(node.condition, [...a, ...b]), false));

  function joined(node, left, right) {
    const pairs = left.flatMap((a, i) => right.flatMap((b, j) => (matches(node, a, b) ? [[i, j]] : [])));
    const alone = (side, rows, place) =>
      [side, "full"].includes(node.type) ? rows.filter((_, at) => !pairs.some((pair) => pair[place] === at)) : [];
    return [
      ...pairs.map(([i, j]) => [...left[i], ...right[j]]),
      ...alone("left", left, 0).map((a) => [...a, ...node.right.columns.map(() => null)]),
      ...alone("right", right, 1).map((b) => [...node.left.columns.map(() => null), ...b]),
    ];
  }

  function computeRows(node) {
    if (node.kind === "scan") return tables[node.name];
    const [input, right] = node.input ? [rowsOf(node.input)] : [rowsOf(node.left), rowsOf(node.right)];
    switch (node.kind) {
      case "filter":
        return input.filter((row) => attempt(() => holds(node.predicate, row), false));
      case "project":
        return input.flatMap((row) => attempt(() => [node.expressions.map((value) => compute(value, row))], []));
      case "window": {
        const { kind, partitionBy, rows } = node.window;
        return kind === "rows" ? groups(input, partitionBy).flatMap((group) => group.slice(-rows)) : input;
      }
      case "join":
        return joined(node, input, right);
      case "mark":
        return input.map((a) => {
          const found = right.filter((b) => matches(node, a, b));
          return [...a, anyOf(found.map((b) => !node.test || equal(a[node.test.left], b[node.test.right])))];
        });
      case "aggregate":
        return (node.groupBy.length > 0 ? groups(input, node.groupBy) : [input]).flatMap((rows) => {
          const key = node.groupBy.map((index) => rows[0][index]);
          return attempt(() => [[...key, ...node.aggregations.map((call) => aggregated(call, rows))]], []);
        });
      case "set":
        return combined(node, input, right);
      case "top":
        return groups(input, node.partitionBy).flatMap((rows) => ranked(node, rows));
      default:
        return input;
    }
  }

  const known = new Map();
  function rowsOf(node) {
    if (!known.has(node)) known.set(node, computeRows(node));
    for (const row of known.get(node)) {
      const fits =
        row.length === node.columns.length &&
        row.every((value, at) => value !== null || node.columns[at].type.nullable);
      if (!fits) throw new Error(`A ${node.kind} yields ${JSON.stringify(row)}, which its columns don't allow`);
    }
    return known.get(node);
  }
  return { rows: rowsOf(plan), failures };
}
