import { defineConfig } from "vitest/config";

const ALL_TESTS = ["{packages,apps}/*/test/**/*.test.{ts,tsx}", "examples/*.test.ts"];
/** These run threads side by side or follow the wall clock, so they need the cores to themselves. */
const SOLITARY_TESTS = [
  "packages/engine/test/{invocation,flow}/*.test.ts",
  "packages/engine/test/{event-time,run-control}.test.ts",
  "packages/engine/test/query/runtime/live-input.test.ts",
  "apps/server/test/{invoke,runs}.test.ts",
];
/** These kill real processes, and have a command of their own: `npm run test:crash`. */
const CRASH_TESTS = ["apps/server/test/crash/*.test.ts"];
/** Too slow for `npm test`, and they need the cores to themselves: `npm run test:long`. */
const LONG_TESTS = ["packages/engine/test/property/*.test.ts", "packages/engine/test/large-batches.test.ts"];
/** These need Java and Flink: `npm run test:flink`. */
const FLINK_TESTS = ["apps/server/test/flink/*.test.ts"];
/** These install the npm package, on two versions of Node: `npm run test:package`. */
const PACKAGE_TESTS = ["apps/server/test/package/*.test.ts"];

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node loads built code itself, as it does for users and in the workers.
    server: { deps: { external: [/\/(packages|apps)\/[^/]+\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: "paired",
          include: ALL_TESTS,
          exclude: [...SOLITARY_TESTS, ...CRASH_TESTS, ...LONG_TESTS, ...FLINK_TESTS, ...PACKAGE_TESTS],
          maxWorkers: 2,
        },
      },
      {
        extends: true,
        test: { name: "solitary", include: SOLITARY_TESTS, fileParallelism: false, sequence: { groupOrder: 1 } },
      },
      { extends: true, test: { name: "crash", include: CRASH_TESTS, maxWorkers: 2, sequence: { groupOrder: 2 } } },
      {
        extends: true,
        test: { name: "long", include: LONG_TESTS, fileParallelism: false, sequence: { groupOrder: 3 } },
      },
      {
        extends: true,
        test: {
          name: "flink",
          include: FLINK_TESTS,
          fileParallelism: false,
          testTimeout: 900_000,
          hookTimeout: 500_000,
          sequence: { groupOrder: 4 },
        },
      },
      {
        extends: true,
        test: {
          name: "package",
          include: PACKAGE_TESTS,
          testTimeout: 600_000,
          hookTimeout: 1_500_000,
          sequence: { groupOrder: 5 },
        },
      },
    ],
  },
});
