import { defineConfig } from "vitest/config";

const ALL_TESTS = ["{packages,apps}/*/test/**/*.test.{ts,tsx}", "examples/**/*.test.ts"];
/** These run threads side by side or follow the wall clock, so they need the cores to themselves. */
const SOLITARY_TESTS = [
  "packages/engine/test/{property,invocation}/*.test.ts",
  "packages/engine/test/{event-time,run-control}.test.ts",
  "packages/engine/test/query/runtime/live-input.test.ts",
  "apps/server/test/{invoke,runs}.test.ts",
];
/** These kill real processes, and have a command of their own: `npm run test:crash`. */
const CRASH_TESTS = ["apps/server/test/crash/*.test.ts"];
/** Too slow for `npm test`: `npm run test:long`. */
const LONG_TESTS = ["packages/engine/test/large-batches.test.ts"];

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
          exclude: [...SOLITARY_TESTS, ...CRASH_TESTS, ...LONG_TESTS],
          maxWorkers: 2,
        },
      },
      {
        extends: true,
        test: { name: "solitary", include: SOLITARY_TESTS, fileParallelism: false, sequence: { groupOrder: 1 } },
      },
      { extends: true, test: { name: "crash", include: CRASH_TESTS, maxWorkers: 2, sequence: { groupOrder: 2 } } },
      { extends: true, test: { name: "long", include: LONG_TESTS, sequence: { groupOrder: 3 } } },
    ],
  },
});
