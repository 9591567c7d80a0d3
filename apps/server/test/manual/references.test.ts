// Whatever the manual points at or names must be there.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import { appRouter } from "../../dist/api/router.js";
import { createProgram } from "../../dist/commands/main.js";
import { CHECKOUT, PAGES } from "./pages.ts";
import { commandsUnder } from "./shell-snippets.ts";

const FILES = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard"], { cwd: CHECKOUT })
  .toString()
  .split("\n")
  .filter((path) => path && existsSync(join(CHECKOUT, path)));
const SOURCE = FILES.filter((path) => /\.(tsx?|js|cql|java)$/.test(path) && !path.includes("/test/manual/"))
  .map((path) => readFileSync(join(CHECKOUT, path), "utf8"))
  .join("\n");
const SOURCE_WORDS = new Set(SOURCE.match(/\w+/g));

const OPTIONS = commandsUnder(createProgram()).flatMap(({ options }) => options);
const FLAGS = new Set(OPTIONS.map(({ long }) => long));
const flagsIn = (text: string) => text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];

function resolveLink(from: string, href: string) {
  const [file, anchor] = href.split("#");
  return { path: file ? posix.join(posix.dirname(from), file) : from, anchor };
}

function exists({ path, anchor }: { path: string; anchor?: string }) {
  if (anchor === undefined) return existsSync(join(CHECKOUT, path));
  return PAGES.some((page) => page.path === path && page.anchors.includes(anchor));
}

/** A whole path from the root, or the end of one. A last part in capitals is a placeholder. */
function isInSource(path: string) {
  return FILES.some((file) => `/${file}/`.includes(`/${path.replace(/\/[A-Z]*$/, "")}/`));
}

const isLocal = (href: string) => !/^https?:/.test(href);

describe.for(PAGES.map((page) => [page.path, page] as const))("%s", ([path, { links, codes, markdown }]) => {
  test("its links, anchors and pictures lead somewhere", () => {
    expect(links.filter(isLocal).filter((href) => !exists(resolveLink(path, href)))).toEqual([]);
  });

  test("the source paths, flags and variables that it names exist", () => {
    const paths = codes.filter((code) =>
      /^(apps|packages|scripts|examples|benchmarks|e2e|docs|\.ci|runtime)\/[\w./-]*$|^[\w-]+\/[\w./-]+\.tsx?$/.test(
        code,
      ),
    );
    expect(paths.filter((each) => !isInSource(each))).toEqual([]);
    const ownCodes = codes.filter((code) => /^(--|millrace )/.test(code));
    // The benchmarks against other engines have flags of their own.
    const isKnown = (flag) => FLAGS.has(flag) || (path === "docs/benchmarks.md" && SOURCE_WORDS.has(flag.slice(2)));
    expect(ownCodes.flatMap(flagsIn).filter((flag) => !isKnown(flag))).toEqual([]);
    const isRead = (name) => SOURCE_WORDS.has(name) || OPTIONS.some(({ envVar }) => envVar === name);
    expect((markdown.match(/MILLRACE_\w+/g) ?? []).filter((name) => !isRead(name))).toEqual([]);
  });
});

test("every folder, file, class and function that the architecture names exists", () => {
  const { codes } = PAGES.find(({ path }) => path === "docs/architecture.md");
  const paths = codes.filter((code) => /^[a-z][\w./-]*(\/[\w-]+|\.[jt]s)$/.test(code) && code !== "millrace/engine");
  const names = codes.filter((code) => /^\w[\w-]*$/.test(code));
  expect(paths.length * names.length).toBeGreaterThan(0);
  expect(paths.filter((path) => !isInSource(path))).toEqual([]);
  expect(names.filter((name) => !SOURCE_WORDS.has(name) && !isInSource(name))).toEqual([]);
});

test("the server's page has every procedure of the API, and no other", () => {
  const rows = PAGES.find(({ path }) => path === "docs/server.md")
    .markdown.split("\n## API\n")[1]
    .split("\n\n")[1];
  const listed = [...rows.matchAll(/^\| (`.*?) +\|/gm)].flatMap(([, cell]) => {
    // In `jobs.list`, `get` the second belongs to the first one's router.
    let router = "";
    return cell.match(/[\w.*]+/g).map((name) => {
      if (!name.includes(".")) return router + name;
      router = name.replace(/[^.]*$/, "");
      return name;
    });
  });
  const procedures = Object.keys(appRouter._def.procedures);
  const covers = (name, procedure) =>
    procedure === name || (name.endsWith("*") && procedure.startsWith(name.slice(0, -1)));
  expect(listed.filter((name) => !procedures.some((procedure) => covers(name, procedure)))).toEqual([]);
  expect(procedures.filter((procedure) => !listed.some((name) => covers(name, procedure)))).toEqual([]);
});

test("every flag of the command is in the manual", () => {
  const named = new Set(PAGES.flatMap(({ markdown }) => flagsIn(markdown)));
  expect([...FLAGS].filter((flag) => !named.has(flag))).toEqual([]);
});

test("the README leads to every page, and some page shows every picture", () => {
  const targets = (pages) => pages.flatMap(({ path, links }) => links.map((href) => resolveLink(path, href).path));
  const [readme, ...others] = PAGES;
  expect(others.map(({ path }) => path).filter((path) => !targets([readme]).includes(path))).toEqual([]);
  expect(FILES.filter((path) => path.startsWith("docs/images/") && !targets(PAGES).includes(path))).toEqual([]);
});

test("the pages that source and messages refer to exist", () => {
  const references = SOURCE.match(/docs\/[\w-]+\.md(#[\w-]+)?/g);
  expect(references.filter((reference) => !exists(resolveLink(".", reference)))).toEqual([]);
});
