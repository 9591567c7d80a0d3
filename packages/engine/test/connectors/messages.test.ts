import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { recordAt } from "../../src/columns/rows.ts";
import { MessageDecoder } from "../../src/formats/messages.ts";
import { range } from "../support/run-job.ts";

const fields = [
  { name: "ts", type: { kind: "int", nullable: false } },
  { name: "note", type: { kind: "text", nullable: true, defaultValue: null } },
];

function decode(messages, options) {
  const decoder = new MessageDecoder({ input: "in", label: "broker", fields, timeField: "ts", options });
  messages.forEach((message, number) => decoder.add(Buffer.from(message), number));
  const { rows, lines, rejected } = decoder.take();
  return {
    rows: range(rows.length, (row) => [lines[row], ...Object.values(recordAt(fields, rows, row))]),
    rejected: rejected.map(({ line, raw }) => [line, raw]),
  };
}

describe("a broker's messages", () => {
  it("may each be an object, an array, lines or points", () => {
    const messages = [
      '\ufeff{"TS":1}',
      '{\n "ts": 2,\n "note": "é"\n}\n',
      '[{"ts":3},{"ts":4}]',
      '{"ts":5}\r\n{"ts":6}',
      "m,note=x ts=7i",
    ];
    expect(decode(messages)).toEqual({
      rows: [
        [0, 1, null],
        [1, 2, "é"],
        [2, 3, null],
        [2, 4, null],
        [3, 5, null],
        [3, 6, null],
        [4, 7, "x"],
      ],
      rejected: [],
    });
  });

  it("may be another job's output lines, but for a relation's deletions", () => {
    const deletion = '{"stream":"a","ts":4,"row":{"note":"x"},"diff":-1}';
    const messages = [
      '{"id":"job:a:0","stream":"a","ts":1,"row":{"note":"x"}}',
      '[{"stream":"a","ts":2,"row":{"ts":20}},{"stream":"a","ts":3,"row":{"note":"y"},"diff":1}]',
      deletion,
      '{"ts":5,"row":{"note":"of no output line"}}',
    ];
    expect(decode(messages)).toEqual({
      rows: [
        [0, 1, "x"],
        [1, 20, null],
        [1, 3, "y"],
        [3, 5, null],
      ],
      rejected: [[2, deletion]],
    });
  });

  it("may be CSV, with a header or in the declared order", () => {
    expect(decode(['1,"a,\nb"', "note;ts\nc;2\nd;3\n", "4,note\n5,e", '6,"open'], { format: "csv" })).toEqual({
      rows: [
        [0, 1, "a,\nb"],
        [1, 2, "c"],
        [1, 3, "d"],
        [2, 4, "note"],
        [2, 5, "e"],
      ],
      rejected: [[3, '6,"open']],
    });
  });

  it("are rejected with their text when they are bad", () => {
    const bad = ["hello", "", '{"ts":"soon"}', '{\n"ts":1,\n', "42", '{"other":1}'];
    expect(decode([...bad, '{"ts":9}'])).toEqual({
      rows: [[6, 9, null]],
      rejected: bad.map((raw, at) => [at, raw.trim()]),
    });
    expect(decode(['[{"ts":1},{"ts":'])).toEqual({ rows: [[0, 1, null]], rejected: [[0, '{"ts":']] });
    expect(decode([`{"ts":1,"note":"${"x".repeat(99)}"}`, '{"ts":2}'], { maxRecordBytes: 20 })).toMatchObject({
      rows: [[1, 2, null]],
      rejected: [[0, expect.stringMatching(/^\{"ts":1.*…$/)]],
    });
  });

  it("never stop the job, however many lack a column", () => {
    expect(decode(range(150, () => '{"other":1}')).rejected).toHaveLength(150);
    expect(decode([range(150, () => "m other=1").join("\n")], { format: "influx" }).rejected).toHaveLength(150);
  });

  it("leave the next one unharmed, whatever they hold", () => {
    const piece = fc.constantFrom("{", "}", "[", "]", '"', '"ts"', ":", ",", "1", "\n", "\\", " ", "m ts=", "\0", "ÿ");
    const good = { json: '{"ts":7}', csv: "7,", influx: "m ts=7i" };
    fc.assert(
      fc.property(fc.array(piece), fc.constantFrom(undefined, "csv", "influx"), (pieces, format) => {
        const { rows, rejected } = decode([pieces.join(""), good[format ?? "json"]], { format, maxRecordBytes: 24 });
        expect(rows.filter(([message]) => message === 1)).toEqual([[1, 7, null]]);
        expect(rejected.filter(([message]) => message === 1)).toEqual([]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
