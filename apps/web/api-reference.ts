import { fileURLToPath } from "node:url";
import ts from "typescript";
import type { Plugin } from "vite";
import type { ReferenceEntry } from "./src/features/editor/reference/entries.ts";

const MODULE = "virtual:job-api";
const DECLARATIONS = fileURLToPath(new URL("../../packages/engine/dist/api/index.d.ts", import.meta.url));
/** What a job's author meets first. The other exports follow by name. */
const LEADING = [
  "job",
  "JobBuilder",
  "t",
  "ColumnType",
  "Stream",
  "InputStream",
  "Transactable",
  "Transaction",
  "RowOperations",
  "Operations",
  "abort",
];

/** The declaration as it is written, without comments and modifiers, and without members that have entries of their own. */
function signatureOf(node: ts.Node, hasMembers: boolean): string {
  const text = node.getText().replace(/\s*\/\*\*[^]*?\*\//g, "");
  const head = hasMembers ? text.slice(0, text.search(/:? \{\n/)) : text;
  return head
    .replace(/^(export |declare |readonly )+|;$/g, "")
    .replaceAll("    ", "  ")
    .replaceAll("readonly ", "");
}

function entryOf(
  checker: ts.TypeChecker,
  symbol: ts.Symbol,
  name: string,
  group: string,
  hasMembers = false,
): ReferenceEntry {
  const textOf = (parts?: ts.SymbolDisplayPart[]): string =>
    ts.displayPartsToString(parts).replace(/\{@link (\w+) ?\}/g, "`$1`");
  const example = symbol.getJsDocTags(checker).find((tag) => tag.name === "example");
  return {
    group,
    name,
    signature: (symbol.declarations ?? []).map((node) => signatureOf(node, hasMembers)).join("\n"),
    description: textOf(symbol.getDocumentationComment(checker)).replace(/(?<!\n)\n(?!\n)/g, " "),
    ...(example && { example: textOf(example.text) }),
  };
}

/** An entry for each export of "millrace", and for each of its members. */
export function readJobApi(): ReferenceEntry[] {
  const program = ts.createProgram([DECLARATIONS], { noLib: true, types: [], module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(DECLARATIONS);
  if (!file) throw new Error(`There is no ${DECLARATIONS}. Build the engine before the pages`);
  const placeOf = ({ name }: ts.Symbol): number => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length);
  const exported = checker
    .getExportsOfModule(checker.getSymbolAtLocation(file) as ts.Symbol)
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .sort((a, b) => placeOf(a) - placeOf(b) || a.name.localeCompare(b.name));
  const declarations = new Set<ts.Node>(exported.flatMap((symbol) => symbol.declarations ?? []));

  function membersOf(owner: ts.Symbol): ts.Symbol[] {
    const { Class, Interface, Variable } = ts.SymbolFlags;
    if (!(owner.flags & (Class | Interface | Variable))) return [];
    const type = owner.flags & Variable ? checker.getTypeOfSymbol(owner) : checker.getDeclaredTypeOfSymbol(owner);
    return checker.getPropertiesOfType(type).filter((member) => {
      const { parent } = (member.declarations as ts.Declaration[])[0];
      const isListedElsewhere = declarations.has(parent) && !owner.declarations?.includes(parent as ts.Declaration);
      const isDocumented = member.getDocumentationComment(checker).length > 0 || member.flags & ts.SymbolFlags.Method;
      return !isListedElsewhere && isDocumented && member.name !== "inferred";
    });
  }

  return exported.flatMap((symbol) => {
    const { name, flags } = symbol;
    const members = membersOf(symbol).map((member) => entryOf(checker, member, `${name}.${member.name}`, name));
    const group = members.length > 0 ? name : flags & ts.SymbolFlags.Function ? "Functions" : "Types";
    return [entryOf(checker, symbol, name, group, members.length > 0), ...members];
  });
}

/** Serves the job API's reference to the pages, as a module. */
export function apiReference(): Plugin {
  return {
    name: "api-reference",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load: (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(readJobApi())};` : null),
  };
}
