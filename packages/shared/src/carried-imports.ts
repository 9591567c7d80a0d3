/** Starts the line in which a deployed job's source carries what it imports. */
export const IMPORTS_MARK = "//# millrace-imports ";

/** Such a source can't be type-checked, since the types of its imports have stayed in its project. */
export function carriesImports(source: string): boolean {
  return source.includes(`\n${IMPORTS_MARK}`);
}
