import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ROOT = new URL("../../../../../", import.meta.url);
const printer = ts.createPrinter({ removeComments: true });

/** What the package exports, a line for each member, and the unexported types that those refer to. */
export function exportFacts(): string[] {
  const { exports } = JSON.parse(readFileSync(new URL("package.json", ROOT), "utf8"));
  const entries = Object.entries<{ types?: string }>(exports).flatMap(([path, { types }]) =>
    types ? [[`millrace${path.slice(1)}`, fileURLToPath(new URL(types.replace("./dist/", "apps/"), ROOT))]] : [],
  );
  const options = { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, strict: true, types: [] };
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    options,
  );
  const checker = program.getTypeChecker();
  const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

  const facts: string[] = [];
  const reached = new Set<ts.Symbol>();
  for (const [entry, file] of entries) {
    for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!)) {
      const isValue =
        resolve(symbol).flags & ts.SymbolFlags.Value && !symbol.declarations?.some(ts.isTypeOnlyExportDeclaration);
      facts.push(`${symbol.name} is a ${isValue ? "value" : "type"} of "${entry}"`);
      reached.add(resolve(symbol));
    }
  }

  function follow(node: ts.Node) {
    if (isInternal(node)) return;
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const target = symbol && resolve(symbol);
    if (target && target.declarations?.some(isOwnTopLevel)) reached.add(target);
    ts.forEachChild(node, follow);
  }

  // The set grows while it is walked.
  for (const { name, declarations = [] } of reached) {
    for (const declaration of declarations) {
      if (ts.isTypeAliasDeclaration(declaration) && declaration.type.getText().includes("typeof ")) {
        facts.push(...inferredFacts(checker, declaration));
      } else {
        facts.push(...declaredFacts(declaration).map((fact) => `${name} ${fact}`));
        follow(declaration);
      }
    }
  }
  return facts;
}

function isOwnTopLevel(declaration: ts.Declaration) {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const file = declaration.getSourceFile();
  return statement.parent === file && !file.fileName.includes("/node_modules/");
}

function textOf(node: ts.Node) {
  return printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, " ").replace(/;$/, "");
}

function declaredFacts(node: ts.Declaration): string[] {
  if (ts.isInterfaceDeclaration(node) || ts.isClassDeclaration(node)) {
    const head = [
      ts.isClassDeclaration(node) ? "is a class" : "is an interface",
      ...parametersOf(node),
      ...(node.heritageClauses ?? []).map((clause) => textOf(clause).trim()),
    ];
    return [head.join(" "), ...memberFacts(node.members), ...requiredOptions(node)];
  }
  if (ts.isTypeAliasDeclaration(node)) {
    const cases = ts.isUnionTypeNode(node.type) ? node.type.types : null;
    const facts = cases?.map((each) => `may be ${textOf(each)}`) ?? [`= ${textOf(node.type)}`];
    return facts.map((fact) => [...parametersOf(node), fact].join(" "));
  }
  if (ts.isVariableDeclaration(node) && node.type && ts.isTypeLiteralNode(node.type))
    return memberFacts(node.type.members);
  return [`is ${textOf(node).replace(/^(export )?(declare )?/, "")}`];
}

function parametersOf({ typeParameters }) {
  return typeParameters ? [`<${typeParameters.map(textOf).join(", ")}>`] : [];
}

function memberFacts(members: readonly ts.Node[]) {
  return members.filter((member) => !isInternal(member)).map((member) => `has ${textOf(member)}`);
}

function isInternal(node: ts.Node) {
  if (!ts.isClassElement(node) && !ts.isTypeElement(node)) return false;
  return (
    /^(#|private )/.test(node.getText()) || ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "internal")
  );
}

/** Users write options, so a new one that is required is a break and no addition. */
function requiredOptions({ name, members }) {
  if (!name.text.endsWith("Options")) return [];
  const required = members.filter((member) => !member.questionToken).map((member) => member.name.getText());
  return [`requires ${required.sort().join(", ") || "nothing"}`];
}

/** A type that is derived from a schema or a list is written out. */
function inferredFacts(checker: ts.TypeChecker, { name }: ts.TypeAliasDeclaration) {
  const type = checker.getTypeAtLocation(name);
  const casesOf = (of: ts.Type) =>
    (of.isUnion() ? of.types : [of]).map((each) =>
      checker.typeToString(each, undefined, ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias),
    );
  if (type.isUnion()) return casesOf(type).map((text) => `${name.text} may be ${text}`);
  return type
    .getProperties()
    .flatMap((member) =>
      casesOf(checker.getTypeOfSymbol(member)).map((text) => `${name.text}.${member.name} may be ${text}`),
    );
}
