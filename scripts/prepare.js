// npm's "prepare" script, the only one that runs both for `npm pack` and for an install from a git URL.
import { run } from "./commands.js";

// It also runs whenever the workspace's own dependencies are installed. Only a package that is being made has this.
if (process.env.npm_package_resolved) {
  // npm's settings for this call, such as --global or --omit=dev, aren't meant for the build.
  const isOfThisCall = (name) => /^npm_(package_|config_(global|location|prefix|omit|dry_run|json)$)/i.test(name);
  for (const name of Object.keys(process.env).filter(isOfThisCall)) delete process.env[name];
  run("node", ["scripts/workspace.js", "assemble"]);
}
