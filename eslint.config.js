import { builtinModules } from "node:module";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// Folders, lowest first. A folder may import from its own layer and from those before it.
const ENGINE_LAYERS = [
  ["columns"],
  ["user-code", "compiler", "duckdb", "formats", "generators", "plan", "storage", "threads"],
  ["state"],
  ["transactions", "query", "invocation"],
  ["connectors", "archive"],
  ["runtime"],
  ["sql", "partitions", "embedding"],
];
/** Here a type may come from any layer, since services hand themselves to their parts. */
const SERVER_LAYERS = [
  ["api", "processes", "downloads"],
  ["history", "checking", "inspection", "producers"],
  ["catalog", "runs", "flink"],
  ["previews", "bench"],
  ["compare"],
  ["services", "operations"],
  ["http"],
  ["commands"],
];
const WEB_LAYERS = [["api", "common"], ["features"], ["app"]];
const CQL_LAYERS = [["functions"], ["syntax", "algebra"], ["analysis"], ["optimizer"], ["binding", "flink"]];

const NO_NODE = {
  regex: `^(node:.*|${builtinModules.join("|")})$`,
  message: "This code runs in the browser. Move what needs Node to apps/server or packages/engine.",
};
const NO_PATH_TO_PACKAGE = {
  regex: "^(\\.\\./)+((apps|packages)/)?(web|server|engine|shared)/(src|dist)/",
  message: "Import another package by its name, and export what you need from its index.ts.",
};
const ENGINE_STANDS_ALONE = {
  regex: "^(millrace|@millrace/web|express|@trpc/[^/]+|react)(/|$)",
  message: "The engine is a library that knows no server or page. Take what it needs as an option of the run.",
};

const WEB_PATTERNS = [
  NO_NODE,
  NO_PATH_TO_PACKAGE,
  {
    regex: "^(@millrace/engine(/|$)|millrace$|millrace/(?!router$))",
    message: "Pages reach the server through tRPC. Put what both sides need in @millrace/shared.",
  },
  {
    regex: "^millrace/router$",
    allowTypeImports: true,
    message: "Write `import type`: only the router's type may reach the browser.",
  },
];
const SERVER_PATTERNS = [
  NO_PATH_TO_PACKAGE,
  {
    regex: "^@millrace/web(/|$)",
    message: "The server only serves the built pages. Put what both sides need in @millrace/shared.",
  },
];
const SHARED_PATTERNS = [
  NO_NODE,
  NO_PATH_TO_PACKAGE,
  {
    regex: "^(millrace(/|$)|@millrace/)",
    message: "Every other package imports shared, so it imports none of them. Move the definition here.",
  },
];

/** A later boundary replaces an earlier one for the files that both match, so it repeats that one's patterns. */
function boundary(files, ...patterns) {
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

function belowFolders(folder, higherFolders) {
  return {
    regex: `^(\\.\\./)+(${higherFolders.join("|")})/`,
    message: `${folder}/ lies below ${higherFolders.join(", ")}. Move the shared code down, or pass it in as a parameter.`,
  };
}

/** Keeps each folder of `layers` from those of later layers, beside the `patterns` of its package. */
function layered(root, layers, patterns, options) {
  return layers.slice(0, -1).flatMap((layer, depth) => {
    const higherFolders = layers.slice(depth + 1).flat();
    return layer.map((folder) =>
      boundary(`${root}/${folder}/**`, ...patterns, { ...belowFolders(folder, higherFolders), ...options }),
    );
  });
}

/** The three kinds of operator meet only in runtime/. */
const OPERATOR_KINDS = ["transactions", "query", "invocation"];

function engineBoundary(folder, higherFolders) {
  const patterns = [NO_PATH_TO_PACKAGE, ENGINE_STANDS_ALONE];
  if (OPERATOR_KINDS.includes(folder)) {
    patterns.push({
      regex: `^(\\.\\./)+(${OPERATOR_KINDS.filter((other) => other !== folder).join("|")})/`,
      message: "Transactions, queries and invocation never import one another. Join them in runtime/.",
    });
  }
  if (higherFolders.length > 0) patterns.push(belowFolders(folder, higherFolders));
  if (!["api", "plan", "runtime"].includes(folder)) {
    patterns.push({
      regex: "^(\\.\\./)+api/",
      allowTypeImports: true,
      message: "Only plan/ and runtime/ use the job API's values. Write `import type`, or import from columns/.",
    });
  }
  return boundary(`packages/engine/src/${folder}/**`, ...patterns);
}

export default defineConfig(
  globalIgnores([
    "**/dist/",
    "**/test-results/",
    "**/playwright-report/",
    "**/.millrace/",
    "**/compatibility/fixtures/",
  ]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["{apps,packages}/*/src/**/*.{ts,tsx}", "benchmarks/src/**/*.ts", "examples/*/*.ts"],
    rules: {
      "@typescript-eslint/consistent-type-imports": ["error", { disallowTypeAnnotations: false }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["apps/web/src/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    languageOptions: { globals: globals.browser },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  // These hand functions to a page.
  { files: ["e2e/**", "scripts/screenshots.js"], languageOptions: { globals: globals.browser } },

  boundary("apps/web/src/**", ...WEB_PATTERNS),
  layered("apps/web/src", WEB_LAYERS, WEB_PATTERNS),
  boundary("apps/server/src/**", ...SERVER_PATTERNS),
  layered("apps/server/src", SERVER_LAYERS, SERVER_PATTERNS, { allowTypeImports: true }),
  boundary("packages/shared/src/**", ...SHARED_PATTERNS),
  layered("packages/shared/src/cql", CQL_LAYERS, SHARED_PATTERNS),
  boundary("examples/*/*.ts", {
    regex: "^(?!millrace$)",
    message: 'An example is one file that imports only "millrace". Add what is missing to the job API.',
  }),
  boundary("packages/engine/src/*", NO_PATH_TO_PACKAGE, ENGINE_STANDS_ALONE),
  engineBoundary("api", ENGINE_LAYERS.slice(2).flat()),
  ENGINE_LAYERS.flatMap((layer, depth) =>
    layer.map((folder) => engineBoundary(folder, ENGINE_LAYERS.slice(depth + 1).flat())),
  ),
);
