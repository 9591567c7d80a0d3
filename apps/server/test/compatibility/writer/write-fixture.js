// Writes ../fixtures/VERSION with the built product: npm run write-fixture. See docs/compatibility.md.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { millraceVersion, PACKAGE_DIR } from "../../../dist/locations.js";
import { writeCommandLine } from "./write-command-line.js";
import { writeServer } from "./write-server.js";

const target = fileURLToPath(new URL(`../fixtures/${millraceVersion()}`, import.meta.url));
if (existsSync(target)) throw new Error(`${target} exists. Delete it first, unless that version has been released`);

// Its path ends up in the data.
const folder = join(tmpdir(), "millrace-fixture");
mkdirSync(folder);
try {
  const notes = await writeServer(folder);
  writeFileSync(join(folder, "server.json"), `${JSON.stringify(notes, null, 1)}\n`);
  await writeCommandLine(join(folder, "command-line"));
  refuseForcedStops();
  refuseTracesOfMachine();
  cpSync(folder, target, { recursive: true });
  console.log(`Wrote ${target}`);
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
process.exit();

/** On a busy machine a job may be killed at its stop, and then has only its first snapshot, which is empty. */
function refuseForcedStops() {
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith("snapshots")))
    if (readdirSync(join(folder, name)).length < 2) throw new Error(`${name} lacks a snapshot. Try again`);
}

function refuseTracesOfMachine() {
  // A short name would turn up by chance.
  const traces = [PACKAGE_DIR, `${homedir()}/`, hostname()].filter((text) => text.length > 5);
  for (const name of readdirSync(folder, { recursive: true })) {
    const path = join(folder, name);
    const trace = statSync(path).isFile() && traces.find((text) => readFileSync(path).includes(text));
    if (trace) throw new Error(`${name} holds "${trace}", which tells of this machine`);
  }
}
