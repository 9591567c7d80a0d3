import { ensureInstalled } from "./commands.js";

/** Makes sure that the tests can start a PostgreSQL of their own. As root on Debian, it installs one if need be. */
export async function ensurePostgres() {
  // The benchmarks need to find it too, so this comes from the build.
  const { findPostgres, HOW_TO_INSTALL } = await import("../apps/server/dist/bench/invocation/find-postgres.js");
  const packages = process.env.POSTGRES_BIN ? [] : ["postgresql"];
  ensureInstalled(findPostgres, packages, `PostgreSQL's programs. ${HOW_TO_INSTALL}`);
}
