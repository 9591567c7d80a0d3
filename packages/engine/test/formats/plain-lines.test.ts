import fc from "fast-check";
import { expect, test } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { readFile } from "../../src/formats/index.ts";
import { collect, live, request, saved, SEEDED } from "./support.ts";

const SCHEMA = { id: t.int.nullable, note: t.text.nullable, price: t.float.nullable, at: t.timestamp.nullable };

const digits = fc.stringMatching(/^[0-9]{1,15}$/);
const odd = fc.oneof(
  fc.constantFrom("", '""', " ", "-5", "1.234", "1,5", "9007199254740993", '"7"', ' "a"', '"a""b"', '"a', "12:", "1/"),
  fc.string({ unit: fc.constantFrom(...'a1 ,;\t"\r\né\x0e\x00'), maxLength: 9 }),
);
const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 15 }, odd);
const note = fc.stringMatching(/^([a-z é-]{0,12}|"[a-z,;]{0,9}")$/);
const line = fc.tuple(mostly(digits), mostly(note), mostly(digits), mostly(note), mostly(digits));

test("whole lines, read by words, give what single bytes give", async () => {
  const layout = fc.tuple(fc.constantFrom(",", ";", "\t"), fc.constantFrom("\n", "\r\n", "\n\n"));
  const lines = fc.array(line, { minLength: 3, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(layout, lines, async ([delimiter, lineBreak], rows) => {
      const text = [["id", "note", "price", "other", "at"], ...rows].map((row) => row.join(delimiter)).join(lineBreak);
      expect(await live(text, SCHEMA)).toEqual(await live(text, SCHEMA, [1]));
    }),
    SEEDED,
  );
});

test("whole numbers of every length keep their digits", async () => {
  const ids = Array.from({ length: 16 }, (_, at) => Number("8907654321098765".slice(0, at + 1)));
  const { records } = await live(`id\n${ids.join("\n")}\n0\n0\n0\n`, { id: t.int });
  expect(records.map(({ id }) => id)).toEqual([...ids, 0, 0, 0]);
});

test.each([undefined, 100])("unread text is skipped and unread numbers are checked (memory %s)", async (memory) => {
  const text = "at,note,id,price\n3,c,30,1\n1,a,10,1\n2,b,oops,1\n2,b,20,1\n";
  const asked = { ...request(SCHEMA, { sortMemoryBytes: memory }, "at"), unread: [0, 1] };
  const { records, rejected } = await collect(asked.fields, readFile(saved(text), asked));
  expect(records).toEqual([1, 2, 3].map((at) => ({ id: 0, note: "", price: 1, at })));
  expect(rejected).toMatchObject([{ line: 4, field: "id", raw: "2,b,oops,1" }]);
});
