export { compileScript } from "./compile-script.ts";
export * from "./core.ts";
