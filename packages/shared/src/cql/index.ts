export { compileScript } from "./compile-script.ts";
export * from "./core.ts";
export { checkSyntax } from "./syntax/check-syntax.ts";
