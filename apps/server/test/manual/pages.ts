// Reads the manual: each page's snippets, links, anchors and inline code.
import GithubSlugger from "github-slugger";
import { marked } from "marked";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../../../..", import.meta.url));

export type Page = ReturnType<typeof parsePage>;
export type Snippet = Page["snippets"][number];

export function parsePage(path: string, markdown: string) {
  const tokens = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  const all = (...types) => tokens.filter(({ type }) => types.includes(type));
  const slugger = new GithubSlugger();
  const plain = (token) => token.tokens?.map(plain).join("") ?? token.text;
  return {
    path,
    markdown,
    anchors: all("heading").map((heading) => slugger.slug(plain(heading))),
    links: all("link", "image").map(({ href }) => href as string),
    codes: all("codespan").map(({ text }) => text as string),
    snippets: all("code").map(({ lang = "", text, raw }) => ({
      ...parseFence(lang),
      text: text as string,
      line: markdown.slice(0, markdown.indexOf(raw)).split("\n").length,
    })),
  };
}

/** Such as `sh not-run="needs a broker"`. A bare word has the value true. */
function parseFence(info: string) {
  const [, language, rest] = /^(\S*)(.*)$/.exec(info);
  const words = [...rest.matchAll(/([\w-]+)(?:="([^"]*)"|=(\S+))?/g)];
  return { language, marks: Object.fromEntries(words.map(([, name, quoted, bare]) => [name, quoted ?? bare ?? true])) };
}

export const PAGES = [
  "README.md",
  ...readdirSync(join(CHECKOUT, "docs"), { recursive: true }).map((name) => `docs/${name}`),
]
  .filter((path) => path.endsWith(".md"))
  .map((path) => parsePage(path, readFileSync(join(CHECKOUT, path), "utf8")));
