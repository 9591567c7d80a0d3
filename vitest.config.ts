import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/test/**/*.test.{ts,tsx}", "examples/**/*.test.ts"],
    // Tests start threads and processes of their own, which need the cores.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node loads built code itself, as it does for users and in the workers.
    server: { deps: { external: [/\/(packages|apps)\/[^/]+\/dist\//] } },
  },
});
