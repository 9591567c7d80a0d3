// Turns a job that `arbitraries.ts` drew into source text, for the engine and the model alike.
import { COLUMN_KINDS, KEY_KINDS, PRELUDE } from "./job-prelude.ts";

const choose = (items, reference) => items[reference % items.length];

export function sourceOf(job) {
  const tables = job.tables.map((table, index) => ({ ...table, name: `t${index}` }));
  const own = job.downstream && { ...job.downstream.table, name: "own" };
  const lines = [...tables, ...(own ? [own] : [])].map(tableSource);

  const streams = Array.from({ length: job.streams }, (_, index) => `s${index}`);
  const sources = streams.map(
    (name) => `const ${name} = j.stream("${name}", EVENT, { time: "at", slack: ${job.slackMs} });`,
  );
  if (job.ticks) {
    const ticks = `const ticks = j.ticks(${job.ticks.everyMs}).map(EVENT, (e) => eventOf(hash(e.time), e.time));`;
    sources.splice(job.ticks.position % (job.streams + 1), 0, ticks);
    streams.push("ticks");
  }
  lines.push(...sources);
  job.derived.forEach(({ kind, from, other }, index) => {
    lines.push(`const d${index} = ${choose(streams, from)}.${derivedSource(kind, index, choose(streams, other))};`);
    streams.push(`d${index}`);
  });
  if (job.derived.length > 0) lines.push(`${streams.at(-1)}.output("derived");`);

  job.operators.forEach((operator, index) => {
    lines.push(operatorSource(`x${index}`, choose(streams.toReversed(), operator.from), operator, tables));
  });
  tables
    .filter((table) => table.expires)
    .forEach(({ name }, index) => {
      const operator = job.onExpiry[index] && { ...job.onExpiry[index], dedupeMs: null, expiry: true };
      if (operator) lines.push(operatorSource(`gone${index}`, `${name}.expired`, operator, tables));
      else lines.push(`${name}.expired.output("gone${index}");`);
    });
  if (own) {
    const from = "x0.map(EVENT, (e, c) => eventOf(hash(e.n, e.committed, c.time), c.time))";
    lines.push(operatorSource("next", from, job.downstream.operator, [own]));
  }
  const constants = `const KEYS = ${job.keys}, ABORTS = ${job.abortPercent}, MISHAPS = ${job.mishapPercent};`;
  return `${PRELUDE}${constants}\n\nexport default job("random", (j) => {\n${lines.join("\n")}\n});\n`;
}

function tableSource({ name, key, columns, expires }) {
  const typed = columns.map(({ kind, form }, index) => {
    const { type, fallback } = COLUMN_KINDS[kind];
    const suffix = { default: `.default(${fallback})`, nullable: ".nullable", both: `.nullable.default(${fallback})` };
    return `c${index}: ${type}${suffix[form] ?? ""}`;
  });
  const all = ["sum: t.int.default(0)", ...typed, ...(expires ? ["until: t.timestamp.nullable"] : [])].join(", ");
  const { fields, of, misfit } = KEY_KINDS[key];
  return `const ${name} = j.table("${name}", { key: ${fields}, columns: { ${all} }${expires ? ', expires: "until"' : ""} });
const ${name}Key = (k, h) => (chance(risk(h, MISHAPS / 3), "key", MISHAPS / 3) ? ${misfit} : (${of.toString()})(k));`;
}

function derivedSource(kind, salt, other) {
  const h = `risk(hash(${salt}, { ...e }, c.time), MISHAPS)`;
  return {
    map: `map(EVENT, (e, c) => ({ ...e, a: e.b, b: e.a, n: ${h} }))`,
    filter: `filter((e, c) => chance(${h}, "keep", 70))`,
    flatMap: `flatMap(EVENT, (e, c) => e.items.map((item, index) => ({ ...e, a: item.k, n: ${h} + index })))`,
    union: `union(${other})`,
  }[kind];
}

function operatorSource(name, from, operator, tables) {
  const { dedupeMs, expiry, operations } = operator;
  const dedupe =
    dedupeMs === null
      ? ""
      : `.dedupe((e) => pick(e.n, [e.a, "" + e.a, BigInt(e.b), e.n]), ${JSON.stringify(dedupeMs)})`;
  const prepared = expiry ? "eventOf(h, c.time)" : "{ ...e, a: e.b, n: h }";
  const preprocess = `
  preprocess: (e, c) => {
    const h = risk(hash("${name}", { ...e }, c.time), MISHAPS);
    return chance(h, "abort", ABORTS / 4) ? abort("unprepared", [h]) : ${prepared};
  },`;
  const postprocess = `
  output: RESULT,
  postprocess: (e, r, c) => {
    const n = risk(hash({ ...e }, c.time, r.committed), MISHAPS);
    if (chance(n, "silent", 5)) return null;
    const detail = show(r.committed ? [r.values, { ...r.prepared }] : r.data);
    const failure = r.committed ? {} : { failed: r.failed, reason: r.reason };
    return { n, id: c.id, committed: r.committed, duplicate: r.duplicate, detail, ...failure };
  },`;
  return `const ${name} = ${from}${dedupe}.transact("${name}", {${operator.preprocess || expiry ? preprocess : ""}
  access: (op) => {${operationsSource(operations, tables, "o", [], [])}
  },${operator.defaultOutput ? "" : postprocess}
});
${name}.output("${name}");`;
}

/** `outer` are the handles in scope from outside a list, and `inherited` those that its `each` already uses. */
function operationsSource(operations, tables, prefix, outer, inherited) {
  const inList = prefix !== "o";
  const names = operations.map((_, index) => `${prefix}${index}`);
  const lines = operations.map((operation, index) => {
    const name = names[index];
    const earlier = [...outer, ...names.slice(0, index)];
    const chosen =
      earlier.length === 0 ? [] : operation.using.map((reference) => choose(earlier.toReversed(), reference));
    const using = [...new Set(chosen)].filter((handle) => !inherited.includes(handle));
    const used = [...inherited, ...using];
    const fromEvent = `"${name}", e.n, c.time${inList ? ", c.index, c.item.tag" : ""}`;
    const seen = [fromEvent, ...used.map((handle) => `c.${handle}`)].join(", ");

    let op = "op";
    if (operation.whenEvent) op += `.when((e, c) => chance(risk(hash(1, ${fromEvent}), MISHAPS), "when", 60))`;
    if (using.length > 0) op += `.using({ ${using.join(", ")} })`;
    if (operation.whenResults && used.length > 0)
      op += `.when((e, c) => chance(risk(hash(2, ${seen}), MISHAPS), "when", 60))`;
    if (operation.kind === "each") {
      const body = operationsSource(operation.body, tables, `${name}i`, earlier, used);
      return `const ${name} = ${op}.each((e) => (risk(e.n, MISHAPS), e.items), (op) => {${body}\n    });`;
    }
    const table = choose(tables, operation.table);
    const number = { a: inList ? "c.item.k" : "e.a", b: "e.b", hot: "0", computed: "e.a" }[operation.key];
    const key =
      operation.key === "computed" && used.length > 0
        ? `{ computed: (e, c) => ${table.name}Key(hash(3, ${seen}) % KEYS, hash(4, ${seen})) }`
        : `(e, c) => ${table.name}Key(${number}, hash(4, ${fromEvent}))`;
    return `const ${name} = ${op}.${operation.kind}(${table.name}, ${key}${functionSource(operation, table, seen)});`;
  });
  return ["", ...lines, `return { ${names.join(", ")} };`].join("\n    ");
}

function functionSource({ kind, bare, mayAbort, windowMs }, table, seen) {
  if (bare && (kind === "read" || kind === "delete")) return "";
  const begin = (visible) => `const h = risk(hash(${seen}, ${visible}), MISHAPS);`;
  // Half of the aborts aren't returned, which must doom the transaction all the same.
  const fail = mayAbort
    ? `if (chance(h, "abort", ABORTS)) { const no = abort("no " + (h % 50), h % 3 ? { h } : undefined); if (h % 2) return no; }`
    : "";
  const result =
    'return pick(h, [h, h % 3, "r" + h, { h, list: [BigInt(h), decimal(h)] }, undefined, null, h / 3, h % 2 === 0]);';
  const values = table.columns.map(({ kind, form }, index) => {
    const { value, misfit } = COLUMN_KINDS[kind];
    const fitting = form === "nullable" || form === "both" ? `chance(h, "null", 25) ? null : ${value}` : value;
    return { name: `c${index}`, form, text: `chance(h, "misfit ${index}", MISHAPS) ? ${misfit} : ${fitting}` };
  });
  if (table.expires)
    values.push({
      name: "until",
      text: "pick(h, [null, c.time - 2, c.time, c.time + 1, c.time + 4, c.time + (h % 30)])",
    });

  if (kind === "window") {
    const versions = "versions.map((version) => [version.time, version.row && { ...version.row }])";
    return `, ${JSON.stringify(windowMs)}, (versions, e, c) => { ${begin(versions)} ${fail} ${result} }`;
  }
  if (kind === "write") {
    const given = values.filter(({ form }) => !bare || form === "required").map(({ name, text }) => `${name}: ${text}`);
    return `, (e, c) => { ${begin("c.exists")} ${fail} return { ${["sum: h % 1000", ...given].join(", ")} }; }`;
  }
  if (kind !== "modify")
    return `, (row, e, c) => { ${begin("c.exists || e.n % 4 === 0 ? { ...row } : row.sum")} ${fail} ${result} }`;
  const assignments = values.map(({ name, text }) => `if (chance(h, "${name}", 60)) row.${name} = ${text};`).join(" ");
  const change = `if (h % 8) row.sum += h % 100; ${assignments}`;
  return `, (row, e, c) => { ${begin("c.exists, { ...row }")} ${change} ${fail} ${bare ? "return { ...row };" : result} }`;
}
