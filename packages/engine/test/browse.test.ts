import { pageOfCut } from "@millrace/engine";
import { expect, test, vi } from "vitest";
import { compile, jobOf, liveInput, observe, range, runJob } from "./support/run-job.ts";

const BODY = `
  const seats = j.table("seats", { key: { hall: t.text, id: t.bigint }, columns: { note: t.text } });
  const key = ({ hall, id }) => ({ hall, id });
  j.stream("in", { hall: t.text, id: t.bigint, note: t.text }).transact("put", { access: (op) => ({
    put: op.when((e) => e.note !== "").write(seats, key, (e) => ({ note: e.note })),
    drop: op.when((e) => e.note === "").delete(seats, key),
  }) }).output("out");`;

test("pages in either direction, with any search, are those of the sorted rows", async () => {
  const events = range(3000, (at) => ({
    hall: ["North", "north, upper", "South"][at % 3],
    id: 2n ** 60n * BigInt(at % 2) + BigInt((at * 7919) % 701),
    note: at % 5 === 0 ? "" : `n${at}`,
  }));
  const model = new Map();
  for (const event of events) model.set(`${event.hall}|${event.id}`, event);
  const rows = [...model.values()]
    .filter(({ note }) => note !== "")
    .sort((a, b) => (a.hall === b.hall ? Number(a.id - b.id) : a.hall < b.hall ? -1 : 1));
  const { run } = await runJob(BODY, { in: events });
  const cut = await run.cut("all");
  const searches = {
    "": () => true,
    " NOR": ({ hall }) => hall !== "South",
    "12": ({ id }) => String(id).startsWith("12"),
    "south,1152": ({ hall, id }) => hall === "South" && id >= 2n ** 60n,
    outh: () => false,
  };
  for (const browse of [
    (query) => run.browse("seats", query),
    (query) => pageOfCut(cut, run.describe().tables[0], query),
  ]) {
    for (const [search, keeps] of Object.entries(searches)) {
      const expected = rows.filter(keeps).map(({ hall, id, note }) => [hall, String(id), note]);
      for (const isBackward of [false, true]) {
        let [seen, cursor] = [0, undefined];
        do {
          const page = await browse({ search, cursor, isBackward, limit: 130 });
          const length = Math.min(130, expected.length - seen);
          const offset = isBackward ? expected.length - seen - length : seen;
          expect(page).toMatchObject({ offset, matches: expected.length, total: rows.length });
          expect(page.rows.map(({ cells }) => cells)).toEqual(expected.slice(offset, offset + length));
          [seen, cursor] = [seen + length, page.rows.at(isBackward ? 0 : -1)?.cursor];
        } while (seen < expected.length);
      }
    }
  }
  const query = { search: "", cursor: ["North", "x"], isBackward: false, limit: 1 };
  await expect(run.browse("seats", query)).rejects.toThrow("doesn't fit the table's key");
  await expect(run.browse("chairs", query)).rejects.toThrow('no table "chairs"');
});

test("the job goes on during a scan, which misses no row though the table is compacted", async () => {
  const live = liveInput();
  const { run, result } = observe(await compile(jobOf(BODY)), {
    inputs: { in: live.input },
    settings: { strategy: "serial" },
  });
  const seats = (hall, count, note) => range(count, (at) => ({ hall, id: BigInt(at), note }));
  live.send(...seats("gone", 60_000, "x"));
  live.send(...seats("kept", 3000, "x"));
  await vi.waitFor(() => expect(run.totals().committed).toBe(63_000), 60_000);
  const { sizeBytes } = run.tables()[0];
  live.send(...seats("gone", 60_000, ""));
  const { batches } = run.totals();
  const page = await run.browse("seats", { search: "kept", isBackward: false, limit: 2 });
  expect(run.totals().batches).toBeGreaterThan(batches);
  expect(page).toMatchObject({ matches: 3000, rows: [{ key: '["kept",0]' }, { key: '["kept",1]' }] });
  live.end();
  await result;
  expect(run.tables()[0].sizeBytes).toBeLessThan(sizeBytes);
});
