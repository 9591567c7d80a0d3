import { appendFileSync, copyFileSync, existsSync, readFileSync, renameSync, rmSync, truncateSync } from "node:fs";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { jsonOf, read, runThroughCrashes, until, upTo } from "./reading.ts";

function logFile(text) {
  const path = join(scratchFolder(), "events.log");
  if (text !== undefined) writeFileSync(path, text);
  const shift = () => {
    for (let number = 30; number > 0; number--)
      if (existsSync(`${path}.${number}`)) renameSync(`${path}.${number}`, `${path}.${number + 1}`);
  };
  return {
    path,
    url: `follow:${path}`,
    add: (text) => appendFileSync(path, text),
    rename: () => (shift(), renameSync(path, `${path}.1`)),
    copyAndTruncate: () => (shift(), copyFileSync(path, `${path}.1`), truncateSync(path)),
  };
}
const linesOf = (...times) => `${jsonOf(times).join("\n")}\n`;

async function bookmarkAfter(url, times, options) {
  const seen = read(url, undefined, options);
  await seen.has(times);
  await seen.close();
  return seen.bookmark;
}

describe("a followed file", () => {
  it("is waited for, and so is the rest of a half-written record, across a restart too", async () => {
    const file = logFile();
    const seen = read(file.url);
    await until(() => expect(seen.troubles).toEqual(["the file isn't there yet"]));
    file.add('\ufeffA title\r\nnote;ts\r\na;1\r\n"two\r\nli');
    await seen.has([1]);
    await seen.close();
    file.add('nes";2\r\nb;x\r\nc;3');
    const resumed = read(file.url, seen.bookmark);
    await resumed.has([2]);
    file.add("4\r\n");
    await resumed.has([2, 34]);
    expect(resumed.rows[0].note).toBe("two\r\nlines");
    expect([...seen.lines, ...resumed.lines]).toEqual([3, 4, 7]);
    expect(resumed.rejected).toMatchObject([{ line: 6, field: "ts", raw: "b;x", file: file.path }]);
  });

  it("is read to its end after a rename, and the new file under its own header", async () => {
    const file = logFile("ts,note\n1,a\n");
    const seen = read(file.url);
    await seen.has([1]);
    file.rename();
    file.add("");
    appendFileSync(`${file.path}.1`, "2,b\n3,cut sh");
    await seen.has([1, 2]);
    file.add("note,ts\nd,4\n");
    await seen.has([1, 2, 4]);
    expect(seen.rejected).toMatchObject([{ line: 4, raw: "3,cut sh" }]);
  });

  it("is finished from its copy after a truncation, and goes on under the old header", async () => {
    const file = logFile("ts,note\n1,a\n");
    const seen = read(file.url);
    await seen.has([1]);
    file.add("2,b\n");
    file.copyAndTruncate();
    file.add("3,longer than what was there before\n4,d\n");
    await seen.has([1, 2, 3, 4]);
    expect(seen.rejected).toEqual([]);
  });

  it("is read from its start after a plain truncation, past any hole", async () => {
    const file = logFile(linesOf(1, 2));
    const seen = read(file.url);
    await seen.has([1, 2]);
    writeFileSync(file.path, "\0".repeat(18) + linesOf(3));
    await seen.has([1, 2, 3]);
    expect(seen.rejected).toEqual([]);
  });

  it.each(["rename", "copyAndTruncate"])("catches up on each %s while the job was down", async (rotate) => {
    const file = logFile(linesOf(-1));
    file[rotate]();
    utimesSync(`${file.path}.1`, 1, 1);
    file.add(linesOf(0));
    const bookmark = await bookmarkAfter(file.url, [0]);
    file.add('{"ts":1}');
    for (const ts of [2, 3]) {
      file[rotate]();
      file.add(linesOf(ts));
    }
    writeFileSync(file.path.replace(".log", "-errors.log"), linesOf(99));
    await read(file.url, bookmark).has([1, 2, 3]);
  });

  it("stops if unread records may be gone, unless it is told to skip", async () => {
    const file = logFile(linesOf(1));
    const bookmark = await bookmarkAfter(file.url, [1]);
    file.add(linesOf(2));
    writeFileSync(`${file.path}.1.gz`, gzipSync(readFileSync(file.path)));
    rmSync(file.path);
    file.add(linesOf(3));
    await expect(read(file.url, bookmark).reading).rejects.toThrow(/read up to line 1 has been .*when-lost=skip/);
    const skipping = read(`${file.url}#when-lost=skip`, bookmark);
    await skipping.has([3]);
    expect(skipping.rejected).toHaveLength(1);
  });

  it("finds records that were rotated away while it had seen only a header", async () => {
    const file = logFile("ts\n");
    const seen = read(file.url);
    await seen.caughtUp();
    await seen.close();
    file.add("1\n");
    file.copyAndTruncate();
    file.add("ts\n2\n");
    await read(file.url, seen.bookmark).has([1, 2]);
  });

  it("takes no file that it has read for a new one when it is compressed", async () => {
    const file = logFile(linesOf(1));
    const seen = read(file.url);
    await seen.has([1]);
    file.add(linesOf(2));
    utimesSync(file.path, 1, 1);
    writeFileSync(`${file.path}.1.gz`, gzipSync(readFileSync(file.path)));
    rmSync(file.path);
    file.add(linesOf(3));
    await seen.has([1, 2, 3]);
  });

  it("goes on in a longer copy that takes its place", async () => {
    const file = logFile(linesOf(1));
    const seen = read(file.url);
    await seen.has([1]);
    writeFileSync(`${file.path}~`, linesOf(1, 2));
    renameSync(`${file.path}~`, file.path);
    await seen.has([1, 2]);
  });

  it("rejects an oversized line once, even with a restart within it", async () => {
    const [file, options] = [logFile(`ts,note\n1,a\n2,${"x".repeat(50)}`), { options: { maxRecordBytes: 20 } }];
    const bookmark = await bookmarkAfter(file.url, [1], options);
    file.add("9,tail\n3,c\n");
    const seen = read(file.url, bookmark, options);
    await seen.has([3]);
    expect([seen.lines, seen.rejected]).toEqual([[4], []]);
  });

  it("is read only as fast as it is pulled, and reports the rest", async () => {
    const seen = read(logFile(`${jsonOf(upTo(100_000)).join("\n")}\n`).url);
    const push = seen.times.push.bind(seen.times);
    let release;
    seen.times.push = (ts) => ((release ??= seen.hold()), push(ts));
    await until(() => expect(release).toBeDefined());
    delete seen.times.push;
    expect(seen.times.length).toBeLessThan(30_000);
    expect(seen.backlogs.at(-1)).toBeGreaterThan(60_000);
    release();
    await seen.caughtUp();
    expect(seen.times).toHaveLength(100_000);
  });

  it.each([
    ['[{"ts":1},\n', /a record on each line/],
    [gzipSync("ts\n1\n"), /must be plain text/],
  ])("is refused if it can't be read from the middle (%#)", async (content, message) => {
    await expect(read(logFile(content).url).reading).rejects.toThrow(message);
  });

  it("gives a job each record once through crashes and rotations", async () => {
    const file = logFile("ts\n");
    const feed = (times) => {
      file.add(`${times.join("\n")}\n`);
      if (times[0] === 280) file.copyAndTruncate();
      if (times[0] !== 700) return;
      file.rename();
      file.add("ts\n");
    };
    const inputs = { in: { kind: "follow", path: file.path } };
    const { times, problems } = await runThroughCrashes({ inputs }, feed, (times) => times.includes(1198));
    expect([times.slice(0, 1199), problems]).toEqual([upTo(1199), []]);
  });
});
