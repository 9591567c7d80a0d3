import { gzipSync } from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { readFile } from "../../src/formats/index.ts";
import { Conventions } from "../../src/formats/values/convention.ts";
import { collect, request, saved } from "./support.ts";

const SCHEMA = { at: t.timestamp, price: t.float.nullable, note: t.text.nullable };
const ROWS = 200;
const tailsTaken = vi.spyOn(Conventions.prototype, "add");
afterEach(() => tailsTaken.mockClear());

function csv(line, ending = "\n") {
  return ["at,price,note", ...Array.from({ length: ROWS }, (_, at) => line(at)), ""].join(ending);
}
const plain = (at) => `${1000 + at},${at}.5,note ${at}`;
const withLast = (last) => csv((at) => (at === ROWS - 1 ? last : plain(at)));

async function read(path, options, splitFromBytes) {
  const asked = { ...request(SCHEMA, options, "at"), splitFromBytes };
  const { records, lines, rejected } = await collect(asked.fields, readFile(path, asked));
  return { records, lines, rejected };
}

test.each([
  ["plain lines", csv(plain), true],
  ["CRLF, a byte order mark and blank lines", `\uFEFF${csv(plain, "\r\n\r\n")}`, true],
  ["too little memory to keep the rows", csv(plain), true, { sortMemoryBytes: 2000 }],
  ["a bad record in the head", csv((at) => (at === 3 ? "1003,plenty," : plain(at))), true],
  ["halves that are each in order", csv((at) => `${at < 110 ? 2000 + at : 1000 + at},1,${"x".repeat(40)}`), true],
  ["a tail that changes the head's decimal mark", csv((at) => `${at},${at < 150 ? "1.234" : '"1,5"'},x`), true],
  ["a first date that settles the others", csv((at) => `${at === 0 ? "13" : "03"}/04/2021,1,x`), false],
  ["a bad record in the tail", withLast("1200,plenty,"), false],
  ["an extra field in the tail", csv((at) => plain(at) + (at > 50 ? "," : "")), false],
  ["a cut within quotes", `at,price,note\n1,1,"${"2,2,two\n".repeat(ROWS)}3,3,three"\n4,4,four\n`, false],
  ["gzip", gzipSync(csv(plain), { level: 0 }), false],
  ["UTF-16", Buffer.from(`\uFEFF${csv(plain)}`, "utf16le"), false],
  ["JSON Lines", '{"at":1,"price":2,"note":"x"}\n'.repeat(ROWS), false],
])("two threads read the same as one: %s", async (_, content, isTailTaken, options = {}) => {
  const path = saved(content);
  const expected = await read(path, options, Infinity);
  expect(expected.records.length).toBeGreaterThan(1);
  expect(await read(path, options, 0)).toEqual(expected);
  expect(tailsTaken).toHaveBeenCalledTimes(Number(isTailTaken));
});

test.each([
  ["CSV", "at,price,note\n", (at, price, note) => `${at},"${price}",${note}`],
  ["JSON Lines", "", (at, price, note) => JSON.stringify({ at, price, note })],
])("a second pass on another thread reads the same: %s", async (_, header, lineOf) => {
  const count = 8000;
  const noteOf = (at) => `note ${at < count / 2 ? at % 3 : at}`.padEnd(1000, ".");
  const priceOf = (at) => (at === 5000 ? "plenty" : at > count - 10 ? "1,5" : "1.234");
  const lines = Array.from({ length: count }, (_, at) => lineOf(1000 + at, priceOf(at), noteOf(at)));
  const path = saved(`${header}${lines.join("\n")}\n`);
  for (const unread of [[], [1]]) {
    const asked = { ...request(SCHEMA, { sortMemoryBytes: 2000 }, "at"), unread };
    const [alone, apart] = await Promise.all(
      [Infinity, 0].map((splitFromBytes) => collect(asked.fields, readFile(path, { ...asked, splitFromBytes }))),
    );
    expect([alone.records.length, alone.rejected.length]).toEqual([count - 1, 1]);
    for (const part of ["records", "lines", "rejected"]) {
      expect(JSON.stringify(apart[part]) === JSON.stringify(alone[part]), part).toBe(true);
    }
  }
});
