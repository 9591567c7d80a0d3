import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { newDir } from "../harness.ts";
import { checkRecord } from "./check-record.ts";
import { commandFacts } from "./surface/commands.ts";
import { exportFacts } from "./surface/exports.ts";
import { busyServer, metricFacts, routeFacts } from "./surface/http.ts";
import { procedureFacts } from "./surface/procedures.ts";

describe("the public API is as recorded", () => {
  let server;
  beforeAll(async () => void (server = await busyServer()));

  test.for([
    ["exports", exportFacts],
    ["commands", commandFacts],
    ["procedures", procedureFacts],
    ["routes", routeFacts],
    ["metrics", metricFacts],
  ] as const)("%s", async ([name, factsOf]) => {
    const path = fileURLToPath(new URL(`record/${name}.txt`, import.meta.url));
    checkRecord(path, await factsOf(server), { mayAdd: process.env.MILLRACE_RECORD_API === "1" });
  });
});

test("a record takes additions when it is told to, and never a removal or a change", () => {
  const path = join(newDir(), "record.txt");
  writeFileSync(path, "run --threads <N>\n");
  for (const facts of [[], ["run --workers <N>"]])
    expect(() => checkRecord(path, facts, { mayAdd: true })).toThrow(/- run --threads <N>.*Keep the old form/s);
  const more = ["run --threads <N>", "run --quiet"];
  expect(() => checkRecord(path, more)).toThrow(/\+ run --quiet.*npm run record-api/s);
  expect(readFileSync(path, "utf8")).toBe("run --threads <N>\n");
  checkRecord(path, more, { mayAdd: true });
  expect(readFileSync(path, "utf8")).toBe("run --quiet\nrun --threads <N>\n");
});
