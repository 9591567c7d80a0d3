export { createFilterKernel, createProjectKernel } from "./row-kernels.ts";
export { compileJoinCondition, compileRowFunction, type JoinCondition, type RowFunction } from "./row-functions.ts";
export { ExpressionFailure } from "./expression-writer.ts";
