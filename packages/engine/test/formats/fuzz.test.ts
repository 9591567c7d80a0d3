// Damages well-formed input of each format. The other files of this folder compare well-formed input with papaparse,
// JSON.parse and a writer of line protocol.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { InputError } from "../../src/errors.ts";
import { inferSchema } from "../../src/formats/index.ts";
import { cuts, file, live, saved, seeded } from "./support.ts";

const SCHEMA = { id: t.text, n: t.int, note: t.text.nullable, time: t.timestamp };
const RECORDS = 8;
const idOf = (at: number) => `id${at}x`;
const json = (at: number) =>
  `{"id":"${idOf(at)}","n":${at},"note":"a,\\"b\\"\\n","x":[{"y":null}],"time":"2001-01-0${at + 1}"}`;

/** What stands before the records, each record with what follows it, and what comes last. */
const FORMS = {
  csv: ["id,n,note,time\n", (at) => `${idOf(at)},${at},${at % 2 ? '"a,""b""\nc"' : "plain"},2001-01-0${at + 1}\n`, ""],
  tsv: ["id\tn\tnote\ttime\r\n", (at) => `${idOf(at)}\t${at}\t5" disk\t${at}\r\n`, ""],
  jsonl: ["", (at) => `${json(at)}\n`, ""],
  json: ["[\n", (at) => `${json(at)}${at < RECORDS - 1 ? "," : ""}\n`, "]"],
  influx: [
    "",
    (at) => `m,id=${idOf(at)},k=a\\ b n=${at}i,note="a \\"b\\"${at % 2 ? "\n" : ""}" 170000000000000000${at}\n`,
    "",
  ],
};

const byte = fc.oneof(fc.constantFrom(...Buffer.from('",\n\r\t \\{}[]:=#-.ei0')), fc.nat(255));
const damage = fc.array(
  fc.record({ record: fc.nat(RECORDS - 1), at: fc.nat(200), cut: fc.nat(3), put: fc.array(byte, { maxLength: 3 }) }),
  { minLength: 1, maxLength: 4 },
);

function damaged(format: string, edits) {
  const [opening, write, closing] = FORMS[format];
  const records = Array.from({ length: RECORDS }, (_, at) => [...Buffer.from(write(at))]);
  for (const { record, at, cut, put } of edits) records[record].splice(at % records[record].length, cut, ...put);
  // The first bytes also tell the encoding, which isn't under test.
  return Buffer.concat([
    Buffer.from(opening || "\n\n\n"),
    ...records.map((each) => Buffer.from(each)),
    Buffer.from(closing),
  ]);
}

/** An input may be refused as a whole, but only with a message for the user. */
const orRefusal = (result) =>
  result.catch((error) => (error instanceof InputError ? error.message : Promise.reject(error)));

describe.each(Object.keys(FORMS))("damaged %s", (format) => {
  test("loses no record, and reads the same wherever it is cut", async () => {
    let rejections = 0;
    await fc.assert(
      fc.asyncProperty(damage, cuts, fc.constantFrom(undefined, 70, 100), async (edits, sizes, maxRecordBytes) => {
        const bytes = damaged(format, edits);
        // A live point without a time would get the present one.
        const { time: _, ...timeless } = SCHEMA;
        const schema = format === "influx" ? timeless : SCHEMA;
        const read = (sizes?: number[]) => orRefusal(live(bytes, schema, sizes, { format, maxRecordBytes }));
        const whole = await read();
        expect([await read(sizes), await read([1])]).toEqual([whole, whole]);
        if (maxRecordBytes !== undefined) return;

        rejections += whole.rejected.length;
        const found = JSON.stringify([whole.records, whole.rejected]);
        const intact = [...Array(RECORDS).keys()].filter((at) => !edits.some(({ record }) => record === at));
        // Without its line break, a comment takes the next line with it.
        const vanished = intact.filter(
          (at) => !found.includes(idOf(at)) && !new RegExp(`#.*${idOf(at)}`).test(bytes.toString("latin1")),
        );
        expect(vanished).toEqual([]);
      }),
      seeded(0.2),
    );
    expect(rejections).toBeGreaterThan(0);
  });

  test("is read from a file, and inferred, or refused with a message", async () => {
    await fc.assert(
      fc.asyncProperty(damage, async (edits) => {
        const bytes = damaged(format, edits);
        const read = await orRefusal(file(bytes, SCHEMA, {}, "time"));
        if (typeof read !== "string") expect(read.records.length + read.rejected.length).toBeGreaterThan(0);
        const inferred = await orRefusal(inferSchema(saved(bytes)));
        if (typeof inferred !== "string") expect(inferred.columns.length).toBeGreaterThan(0);
      }),
      seeded(0.1),
    );
  });
});

test("each format is told and read the same at every cut", async () => {
  for (const [format, [opening, write]] of Object.entries(FORMS)) {
    const content = `${opening}${write(1)}${format === "json" ? "]" : ""}`;
    const whole = await live(content, SCHEMA);
    expect(whole).toMatchObject({ records: [{ id: idOf(1), n: 1 }], rejected: [] });
    for (let cut = 1; cut < content.length; cut++) expect(await live(content, SCHEMA, [cut, Infinity])).toEqual(whole);
  }
});
