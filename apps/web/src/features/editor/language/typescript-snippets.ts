import type { Snippet } from "./snippet.ts";

/** The whole of a job. */
export const JOB_SNIPPET: Snippet = {
  label: "job",
  description: "A job, with its import.",
  body: 'import { abort, job, t } from "millrace";\n\nexport default job("${1:name}", (j) => {\n\t$0\n});\n',
};

/** Statements of a job's build function. As they stand, and in this order, they make a job that runs. */
export const BUILD_SNIPPETS: Snippet[] = [
  {
    label: "stream",
    description: "An input stream with a time column.",
    body: 'const ${1:events} = j.stream("${1:events}", { ts: t.int, ${2:key: t.int, amount: t.int} }, { time: "ts" });',
  },
  {
    label: "generator",
    description: "Seeded, made-up events for a stream.",
    body: '${1:events}.generator("${2:random}", { events: ${3:100_000} }, (draw) => ({\n\tts: draw.index,\n\t${4:key: draw.int(1, 100), amount: draw.int(1, 50)},\n}));',
  },
  {
    label: "table",
    description: "Shared state for transactions.",
    body: 'const ${1:totals} = j.table("${1:totals}", { key: { ${2:key: t.int} }, columns: { ${3:amount: t.int.default(0)} } });',
  },
  {
    label: "transact",
    description: "A transaction for each event, with an output of its own.",
    body: [
      'const ${1:added} = ${2:events}.transact("${3:add}", {',
      "\taccess: (op) => ({",
      "\t\ttotal: op.modify(${4:totals}, (event) => event.${5:key}, (row, event) => ${6:(row.amount += event.amount)}),",
      "\t}),",
      "\toutput: { total: t.int },",
      "\tpostprocess: (event, outcome) => (outcome.committed ? { total: outcome.values.total } : null),",
      "});",
    ].join("\n"),
  },
  {
    label: "transfer",
    description: "A transaction on two rows that aborts if the first has too little.",
    body: [
      '${1:events}.transact("${2:transfer}", {',
      "\taccess: (op) => ({",
      "\t\tdebit: op.modify(${3:totals}, (event) => ${4:event.key}, (row, event) =>",
      '\t\t\trow.amount < event.amount ? abort("insufficient funds") : (row.amount -= event.amount)),',
      "\t\tcredit: op.modify(${3:totals}, (event) => ${5:event.key + 1}, (row, event) => (row.amount += event.amount)),",
      "\t}),",
      "});",
    ].join("\n"),
  },
  {
    label: "query",
    description: "A continuous query over a window.",
    body: 'j.query("${1:busy}", { key: t.int, total: t.int }, `\n\tSelect Istream(key, Count(*) As total)\n\tFrom ${2:events} [Range ${3:1 Minute}]\n\tGroup By key`,\n).output("${1:busy}");',
  },
  {
    label: "invoke",
    description: "A database call for each event.",
    body: '${1:events}.invoke("${2:lookup}", {\n\tsql: "${3:SELECT name FROM items WHERE id = :key}",\n\trow: { ${4:name: t.text} },\n}).output("${5:enriched}");',
  },
  { label: "output", description: "Makes a stream a result of the job.", body: '${1:added}.output("${2:results}");' },
];
