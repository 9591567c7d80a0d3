import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices?)\b/i;
const HEADING = "Millrace's built files may contain code and fonts of these packages, each under its own licence.";
const RULE = `\n\n${"=".repeat(80)}\n\n`;

/** The licences of all that a package depends on, directly or not, and so of all that its bundle can carry. */
export function thirdPartyNotices(root) {
  const folders = new Set([root]);
  const notices = new Map();
  for (const folder of folders) {
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const { name, version, license = "see below", dependencies = {} } = manifest;
    for (const dependency of Object.keys(dependencies)) folders.add(folderOf(dependency, folder));
    if (name.startsWith("@millrace/") || name.startsWith("@types/")) continue;
    const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
    const source = `Its text is at ${manifest.homepage ?? manifest.repository?.url ?? manifest.repository}`;
    notices.set(`${name} ${version} (${license})`, texts.join("\n\n") || source);
  }
  const entries = [...notices.keys()].sort().map((title) => `${title}\n\n${notices.get(title)}`);
  return `${[HEADING, ...entries].join(RULE)}\n`;
}

/** Not every package exports its package.json, so it is looked for where Node would look. */
function folderOf(name, from) {
  const places = createRequire(join(from, "package.json")).resolve.paths(`${name}/package.json`);
  return realpathSync(places.map((place) => join(place, name)).find(existsSync));
}
