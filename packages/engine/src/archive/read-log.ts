import { join } from "node:path";
import { DamageError, REAL_DISK, withFile } from "../storage/index.ts";
import { firstOfSegment, SEGMENT_HEADER_BYTES, segmentName } from "../storage/log-format.ts";
import { SegmentReader } from "../storage/segment-reader.ts";

/** The saved entries of a log from this number on. It changes nothing, so a writer may be at work. */
export async function readLog(folder: string, from: number): Promise<Buffer[]> {
  const names = (await REAL_DISK.list(folder)).sort();
  const firsts = names.map(firstOfSegment).filter((first) => first !== null);
  const entries: Buffer[] = [];
  for (const first of firsts.filter((_, at) => (firsts[at + 1] ?? Infinity) > from)) {
    const path = join(folder, segmentName(first));
    if (first > from + entries.length) throw new DamageError(folder, `it lacks entry ${from + entries.length}`);
    await withFile(REAL_DISK, path, "read", async (file) => {
      const start = { offset: SEGMENT_HEADER_BYTES, number: first };
      const reader = await SegmentReader.open(file, path, start, await file.size());
      for (let frame; (frame = await reader.next());)
        entries.push(...frame.entries.slice(Math.max(0, from - frame.number)));
      if (await reader.hasLaterFrame()) throw new DamageError(path, `entry ${reader.mark.number} fails its checksum`);
    });
  }
  return entries;
}
