// What the npm scripts run. Each task starts from a fresh clone with nothing but Node and npm,
// so this file and those that it imports use no package.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assemble } from "./assemble.js";
import { ensureBrokers } from "./brokers.js";
import { ensureChromium } from "./chromium.js";
import { pnpm, ROOT, StepError } from "./commands.js";
import { ensureFlink } from "./flink.js";
import { ensureNode } from "./node-versions.js";
import { ensurePostgres } from "./postgres.js";
import { ensureWrk } from "./wrk.js";

const PARENT_PID = process.ppid;
/** Set by one who has just installed and built, and runs several tasks on the same files. */
const IS_BUILT = process.env.MILLRACE_BUILT === "1";

/** npm passes SIGTERM to the shell that it runs a script in, and some shells die without passing it on. */
function stopWithParent() {
  const timer = setInterval(() => {
    if (process.ppid === PARENT_PID) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}

function playwright(flags, env) {
  pnpm(["exec", "playwright", "test", "-c", "e2e/playwright.config.ts", ...flags], {
    ...env,
    CHROMIUM_PATH: ensureChromium(),
  });
}

const TASKS = {
  build() {
    if (!IS_BUILT) pnpm(["--recursive", "build"]);
  },

  assemble() {
    TASKS.build();
    assemble();
  },

  async start(flags) {
    TASKS.build();
    if (process.env.npm_lifecycle_event === "start") stopWithParent();
    // The server takes over this process, so that signals and the exit code need no relay.
    const executable = join(ROOT, "apps/server/bin/millrace.js");
    process.argv = [process.execPath, executable, "serve", ...flags];
    await import(pathToFileURL(executable).href);
  },

  async test() {
    TASKS.build();
    await ensurePostgres();
    ensureBrokers();
    pnpm(["exec", "vitest", "run", "--project", "!long", "packages/", "apps/web/", "examples/"]);
  },

  async "test:server"() {
    TASKS.build();
    await ensurePostgres();
    ensureBrokers();
    ensureWrk();
    pnpm(["exec", "vitest", "run", "--project", "paired", "--project", "solitary", "apps/server/"]);
    playwright(["--grep-invert", "@flink"]);
  },

  async "test:crash"() {
    TASKS.build();
    await ensurePostgres();
    ensureBrokers();
    pnpm(["exec", "vitest", "run", "--project", "crash"]);
    pnpm(["--dir", "benchmarks", "bench", "soak", "--scale", "0.05"], { CHROMIUM_PATH: ensureChromium() });
  },

  "test:long"() {
    TASKS.build();
    pnpm(["exec", "vitest", "run", "--project", "long"]);
  },

  "test:flink"() {
    TASKS.build();
    const env = { FLINK_HOME: ensureFlink() };
    pnpm(["exec", "vitest", "run", "--project", "flink"], env);
    playwright(["--grep", "@flink"], env);
  },

  "test:package"() {
    pnpm(["exec", "vitest", "run", "--project", "package"], {
      NODE_20_BIN: ensureNode(20),
      NODE_24_BIN: ensureNode(24),
    });
  },

  bench(flags) {
    TASKS.build();
    pnpm(["--dir", "benchmarks", "bench", ...flags]);
  },

  "record-api"() {
    TASKS.build();
    pnpm(["exec", "vitest", "run", "compatibility/public-api"], { MILLRACE_RECORD_API: "1" });
  },

  "write-fixture"() {
    TASKS.build();
    pnpm(["exec", "node", "apps/server/test/compatibility/writer/write-fixture.js"]);
  },

  lint() {
    pnpm(["exec", "eslint", "--max-warnings", "0", "."]);
    pnpm(["exec", "prettier", "--check", "."]);
  },

  typecheck() {
    // The packages read each other's source, so none has to wait for another.
    pnpm(["--recursive", "--no-sort", "typecheck"]);
    pnpm(["exec", "tsc", "-p", "examples/tsconfig.json"]);
  },
};

const [task, ...flags] = process.argv.slice(2);
try {
  if (!Object.hasOwn(TASKS, task)) {
    throw new StepError(`Usage: node scripts/workspace.js ${Object.keys(TASKS).join(" | ")}`);
  }
  if (!IS_BUILT) pnpm(["install", "--frozen-lockfile", "--prod=false", "--config.confirm-modules-purge=false"]);
  await TASKS[task](flags);
} catch (error) {
  if (!(error instanceof StepError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
