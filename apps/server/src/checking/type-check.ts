import type { Diagnostic } from "@millrace/shared";
import { carriesImports } from "@millrace/shared/carried-imports";
import { rewordTypeError } from "@millrace/shared/type-errors";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type TypeScript from "typescript";
import { apiDeclarationsPath, nodeDeclarationsPath } from "../locations.ts";

// An import would first scan all 9 MB of the compiler for its export names.
const ts = createRequire(import.meta.url)("typescript") as typeof TypeScript;

const MAX_DIAGNOSTICS = 100;

const OPTIONS: TypeScript.CompilerOptions = {
  strict: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2023,
  lib: ["lib.es2024.d.ts"],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  allowImportingTsExtensions: true,
  allowJs: true,
  skipLibCheck: true,
  types: [],
  paths: { millrace: [apiDeclarationsPath()] },
};

export interface TypeCheck {
  diagnostics: Diagnostic[];
  /** The text of every file that the verdict rests on, by absolute path, other than the job and the standard library. */
  dependencies: Map<string, string>;
}

/** Parsed once, so that later checks in this thread are quick. */
const declarations = new Map<string, TypeScript.SourceFile>();

/** Type-checks `source` as if it were the file at `path`, which is also what diagnostics call it. */
export function typeCheck(path: string, source: string): TypeCheck {
  if (carriesImports(source)) return { diagnostics: [], dependencies: new Map() };
  // Node's declarations take longer to load than all the rest, and few jobs need them.
  const check = checkWith(path, source, []);
  return check.diagnostics.length === 0 ? check : checkWith(path, source, [nodeDeclarationsPath()]);
}

function checkWith(path: string, source: string, ambientPaths: string[]): TypeCheck {
  const absolutePath = resolve(path);
  const program = ts.createProgram([absolutePath, ...ambientPaths], OPTIONS, createHost(absolutePath, source));
  const files = program.getSourceFiles().filter((file) => !program.isSourceFileDefaultLibrary(file));
  const syntactic = files.flatMap((file) => program.getSyntacticDiagnostics(file));
  const found = syntactic.length > 0 ? syntactic : files.flatMap((file) => program.getSemanticDiagnostics(file));
  const dependencies = new Map(files.map((file) => [resolve(file.fileName), file.text]));
  dependencies.delete(absolutePath);
  return { diagnostics: found.slice(0, MAX_DIAGNOSTICS).map((each) => convert(each, path)), dependencies };
}

function createHost(jobPath: string, source: string): TypeScript.CompilerHost {
  const host = ts.createCompilerHost(OPTIONS);
  return {
    ...host,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    getSourceFile(fileName, language) {
      if (resolve(fileName) === jobPath) return ts.createSourceFile(fileName, source, language);
      const file = declarations.get(fileName) ?? host.getSourceFile(fileName, language);
      if (file?.isDeclarationFile) declarations.set(fileName, file);
      return file;
    },
  };
}

function convert({ file, start, messageText }: TypeScript.Diagnostic, jobPath: string): Diagnostic {
  const message = rewordTypeError(ts.flattenDiagnosticMessageText(messageText, "\n"));
  if (!file || start === undefined) return { message, location: null };
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  const name = resolve(file.fileName) === resolve(jobPath) ? jobPath : file.fileName;
  return { message, location: { file: name, line: line + 1, column: character + 1 } };
}
