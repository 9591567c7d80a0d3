import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { condaInstall, ensureInstalled, outputOf, ROOT, StepError } from "./commands.js";

const PREFIX = join(ROOT, "node_modules/.cache/flink");

/** A package for Python lies in the prefix itself, or in its Python's packages if it has one. */
function findHome() {
  const pythons = existsSync(join(PREFIX, "lib")) ? readdirSync(join(PREFIX, "lib")) : [];
  const folders = [
    PREFIX,
    join(PREFIX, "site-packages"),
    ...pythons.map((name) => join(PREFIX, "lib", name, "site-packages")),
  ];
  return folders.map((folder) => join(folder, "pyflink")).find((home) => existsSync(join(home, "lib")));
}

function hasJdk() {
  return Number(/javac (\d+)/.exec(outputOf("javac", ["--version"]) ?? "")?.[1]) >= 17;
}

/** Makes sure that there is a JDK and Flink's jars, and gives FLINK_HOME. It installs what it can. */
export function ensureFlink() {
  ensureInstalled(hasJdk, ["openjdk-17-jdk-headless"], "JDK 17.");
  if (process.env.FLINK_HOME) return process.env.FLINK_HOME;
  if (!findHome()) condaInstall(PREFIX, ["--no-deps", "apache-flink-libraries=2.1"]);
  const home = findHome();
  if (home) return home;
  throw new StepError(
    "The tests need Flink 2.1. Set FLINK_HOME to its folder, or install micromamba. Then run them again.",
  );
}
