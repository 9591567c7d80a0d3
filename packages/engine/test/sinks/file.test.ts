import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FileSink } from "../../src/connectors/sinks/file-sink.ts";
import { t, fieldsOf } from "../../src/columns/column-type.ts";
import { rowsOf } from "../../src/columns/rows.ts";
import { compileScript } from "../query/runtime/support.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { events, linesOf, numbers, start } from "./support.ts";

test("JSON Lines or CSV, by the name or as set, in place of what was there", async () => {
  const folder = scratchFolder();
  const [json, csv, named] = ["a.txt", "a.CSV", "b.txt"].map((name) => join(folder, name));
  writeFileSync(json, "old\n".repeat(100));
  const sinks = [
    { kind: "file", path: json },
    { kind: "file", name: "csv", path: csv },
    { kind: "file", name: "named", path: named, format: "csv" },
  ];
  await start(events(1, 3, 'say "hi"'), sinks).finished;
  expect(linesOf(json)).toEqual([1, 2].map((n) => `{"stream":"out","ts":${n},"row":{"n":${n},"note":"say \\"hi\\""}}`));
  expect(linesOf(csv)).toEqual(["ts,n,note", '1,1,"say ""hi"""', '2,2,"say ""hi"""']);
  expect(linesOf(named)).toEqual(linesOf(csv));
});

test("a relation's CSV has a diff, and a header even without rows", async () => {
  const job = await compileScript(`CREATE STREAM events (n INT, note TEXT) TIMESTAMP BY n;
    CREATE QUERY out AS SELECT n FROM events [ROWS 1];`);
  const path = join(scratchFolder(), "out.csv");
  await start(events(1, 3), [{ kind: "file", path }], { job }).finished;
  expect(linesOf(path)).toEqual(["ts,n,diff", "1,1,1", "2,1,-1", "2,2,1"]);
  await start([], [{ kind: "file", path }], { job }).finished;
  expect(linesOf(path)).toEqual(["ts,n,diff"]);
});

test("a path that can't be a sink is refused", async () => {
  const folder = scratchFolder();
  const [missing, path] = [join(folder, "no", "out"), join(folder, "out")];
  await expect(start(events(0, 1), [{ kind: "file", path: missing }]).finished).rejects.toThrow(
    /can't be used: ENOENT/,
  );
  await expect(start(events(0, 1), [{ kind: "file", path: folder }]).finished).rejects.toThrow("no regular file");
  const twins = ["a", "b"].map((name) => ({ kind: "file", name, path }));
  await expect(start([], twins).finished).rejects.toThrow('The sinks "a" and "b" both write to');
});

const fields = fieldsOf({ note: t.text });
const target = { jobId: "job", output: "out", fields, isRelation: false };
function delivery(first, end) {
  const rows = rowsOf(
    fields,
    numbers(first, end).map((n) => ({ note: `line\n"${n}"` })),
  );
  return { output: "out", fields, first, rows: { ...rows, time: Float64Array.from(numbers(first, end)) } };
}

test.each(["csv", "jsonl"])("whatever a crash leaves past the position, the %s file ends up right", async (format) => {
  const path = join(scratchFolder(), "out");
  const sink = new FileSink({ path, format }, target, true);
  const positions = [await sink.open({ rows: 0 }), { rows: 1, bookmark: await sink.write(delivery(0, 1)) }];
  await sink.write(delivery(1, 3));
  await sink.close();
  const whole = readFileSync(path);
  for (const { rows, bookmark } of positions) {
    expect((await sink.open({ rows, bookmark }).finally(() => sink.close())).holds).toBe(3);
    for (let length = bookmark.bytes; length <= whole.length; length += 11) {
      for (const garbage of ["", "\0".repeat(200)]) {
        writeFileSync(
          path,
          Buffer.concat([whole.subarray(0, Math.min(length, whole.length - 1)), Buffer.from(garbage)]),
        );
        await sink.open({ rows, bookmark });
        await sink.write(delivery(rows, 2));
        await sink.write(delivery(2, 3));
        await sink.close();
        expect(readFileSync(path, "utf8")).toBe(whole.toString());
      }
    }
  }
});

test("it notices a second writer, a file that was cut short, and a header of other columns", async () => {
  const path = join(scratchFolder(), "out.csv");
  const sink = new FileSink({ path }, target, true);
  await sink.open({ rows: 0 });
  const bookmark = await sink.write(delivery(0, 2));
  appendFileSync(path, "more\n");
  await expect(sink.write(delivery(2, 3))).rejects.toMatchObject({ kind: "conflict" });
  await sink.close();
  writeFileSync(path, "a,b\n");
  await expect(sink.open({ rows: 2, bookmark })).rejects.toThrow("bytes were written, and the file has 4 bytes");
  await sink.open({ rows: 2 });
  await expect(sink.write(delivery(2, 3))).rejects.toThrow("the file's first line isn't ts,note");
  await sink.close();
  expect(linesOf(path)).toEqual(["a,b"]);
});
