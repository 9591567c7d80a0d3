import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, launch, newDir } from "./harness.ts";
import { ENTRIES, ENTRIES_OUTPUT, TOTALS } from "./jobs.ts";

const [HEADER, ...RECORDS] = ENTRIES.split(/(?<=\n)/);
const RUN = "run job.ts --no-check --strategy serial --data-dir data --input entries=- --output out --dump-state state";

test("edited code shows its diff, drops data only when told to, and takes over after a kill", async () => {
  const dir = newDir();
  const read = (name) => readFileSync(join(dir, name), "utf8");
  const start = (words, source) => {
    writeFileSync(join(dir, "job.ts"), source);
    return launch(words.split(" "), dir);
  };
  const run = (words, source) => {
    const command = start(words, source);
    command.child.stdin.on("error", () => {}).end(HEADER + RECORDS[2] + RECORDS[3]);
    return command.ended;
  };
  const first = start(RUN, TOTALS.replace("columns: {", "columns: { old: t.int.default(0),"));
  first.child.stdin.write(HEADER + RECORDS[0] + RECORDS[1]);
  await eventually(() => expect(read("out").split("\n")).toHaveLength(3));
  first.child.kill("SIGKILL");
  await first.ended;

  const edited = TOTALS.replace("columns: {", 'columns: { tier: t.text.default("basic"),');
  const dropped = "column accounts.old: its values in 2 rows";
  expect(await run(RUN, edited)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`--drop-data:\n  ${dropped}`),
  });
  const shown = await run("diff job.ts --no-check --data-dir data", edited);
  expect(shown).toMatchObject({ status: 3, stdout: expect.stringContaining(`dropped  ${dropped}`) });

  expect(await run(`${RUN} --drop-data`, edited)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(shown.stdout),
  });
  expect(read("out")).toBe(ENTRIES_OUTPUT);
  expect(read("state")).toContain('"key":"ann","row":{"tier":"basic","total":7}');
});
