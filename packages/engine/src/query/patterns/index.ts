export { createPatternKernel } from "./pattern-kernel.ts";
