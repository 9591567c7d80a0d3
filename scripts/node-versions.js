import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { condaInstall, ROOT, StepError } from "./commands.js";

/** Makes sure that there is a Node of this major version, and gives the folder that has its `node` and `npm`. */
export function ensureNode(major) {
  const variable = `NODE_${major}_BIN`;
  if (process.env[variable]) return process.env[variable];
  if (process.version.startsWith(`v${major}.`)) return dirname(process.execPath);
  const prefix = join(ROOT, `node_modules/.cache/node-${major}`);
  const bin = join(prefix, "bin");
  if (!existsSync(join(bin, "node"))) condaInstall(prefix, [`nodejs=${major}`]);
  if (existsSync(join(bin, "node"))) return bin;
  throw new StepError(
    `The tests need Node ${major}. Set ${variable} to its bin folder, or install micromamba. Then run them again.`,
  );
}
