// Checks every fenced snippet of the manual. docs/testing.md says what each kind of fence gets.
import { basename } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { runJob, typeErrors } from "./job-snippets.ts";
import { NAMED_CHECKS } from "./named-checks.ts";
import { SETUPS } from "./page-setups.ts";
import { PAGES, parsePage, type Page, type Snippet } from "./pages.ts";
import { Project } from "./project.ts";
import { parseScript, runScript, runTranscript } from "./shell-snippets.ts";
import { runInDuckDb, runInPostgres } from "./sql-snippets.ts";

/** Diagrams and grammars, which nothing can run. They are counted so that no example slips in among them. */
const FIGURES = {
  "docs/architecture.md": 2,
  "docs/connectors.md": 1,
  "docs/cql.md": 1,
  "docs/durability.md": 1,
  "docs/storage.md": 1,
};

async function check(snippet: Snippet, page: Page, project: Project) {
  const { language, marks, text, line } = snippet;
  const isJob = language === "sql" || text.includes("export default job(");
  const file = marks.file ?? `line-${line}.${language === "sql" ? "cql" : language}`;
  project.write(file, `${text}\n`);

  if (marks.check) return NAMED_CHECKS[marks.check](text, project, page);
  // Every command of that page takes minutes.
  if (language === "sh" && (marks["not-run"] || page.path === "docs/benchmarks.md")) return parseScript(text);
  if (language === "sh") return runScript(text, project);
  if (language === "console") return runTranscript(text, project);
  if (marks.duckdb) return runInDuckDb(text, project);
  if (marks.postgres) return runInPostgres(text, project);
  if (isJob) return runJob(file, project);
  if (isReadLater(snippet, page)) return;
  if (language === "ts" && file.endsWith(".test.ts")) return project.run(`vitest run ${file}`);
  throw new Error(`Nothing checks this ${language} snippet: see docs/testing.md`);
}

/** Whether a later command that is run takes the snippet's file. */
function isReadLater({ marks: { file }, line }: Snippet, { snippets }: Page) {
  const takesIt = ({ text }) => text.includes(file) || (file.endsWith(".test.ts") && text.includes("vitest run"));
  const isRun = ({ language, marks }) => ["sh", "console"].includes(language) && !marks["not-run"];
  return file !== undefined && snippets.some((other) => other.line > line && isRun(other) && takesIt(other));
}

const isFigure = ({ language, marks }: Snippet) => language === "text" && marks.figure;

for (const page of PAGES) {
  const snippets = page.snippets.filter((snippet) => !isFigure(snippet));
  if (snippets.length === 0) continue;

  describe(page.path, () => {
    const project = new Project();
    beforeAll(async () => void (await SETUPS[page.path]?.(project)));
    for (const snippet of snippets)
      test(`the ${snippet.language} snippet at line ${snippet.line}`, async () =>
        void (await check(snippet, page, project)));
  });
}

test("all TypeScript passes the strict type check of a new project", () => {
  const modules = PAGES.flatMap(({ path, snippets }) =>
    snippets
      .filter(({ language }) => language === "ts")
      .map(({ line, text }) => [`${basename(path, ".md")}-${line}.ts`, text]),
  );
  const wrong = 'import { t } from "millrace"; t.int.default("text");';
  expect(typeErrors({ ...Object.fromEntries(modules), "wrong.ts": wrong })).toEqual([
    expect.stringMatching(/^wrong\.ts/),
  ]);
});

test("only the known figures go unchecked", () => {
  const counts = PAGES.map(({ path, snippets }) => [path, snippets.filter(isFigure).length]);
  expect(Object.fromEntries(counts.filter(([, count]) => count > 0))).toEqual(FIGURES);
});

test.for([
  ["", "anything", "Nothing checks"],
  ["json", "{}", "Nothing checks"],
  ["json file=unread.json", "{}", "Nothing checks"],
  ["ts", "const fragment = 1;", "Nothing checks"],
  ["sql", "Select * From Missing", "Missing"],
  ["sh", "millrace run missing.ts", "missing.ts"],
  ["sh", "echo https://example.invalid/", "needs not-run"],
  ["sh not-run", "millrace run job.ts --no-such-flag", "unknown option"],
  ["sh not-run", "millrace run job.ts --sink 'a=nats://host/a#no-such-option=1'", "the options of"],
  ["sh not-run", "npm run no-such-script", "no-such-script"],
  ["console", "$ echo one\ntwo", "two"],
])("a wrong snippet fails: ```%s %s", async ([fence, text, message]) => {
  const page = parsePage("wrong.md", `\`\`\`${fence}\n${text}\n\`\`\`\n`);
  await expect(check(page.snippets[0], page, new Project())).rejects.toThrow(message);
});
