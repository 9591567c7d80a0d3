import { UsageError, type Durability } from "@millrace/engine";
import type { FileMark, ResultFile } from "../../result-file.ts";

/**
 * Makes a result file exactly once. Each snapshot holds the file's length, and a resumed run cuts the file back to it
 * and writes the rest again. `file` is null if this call has none.
 */
export function keepResult(
  durability: Durability,
  flag: "output" | "problems",
  file: ResultFile | null,
  { print, fail }: { print: (line: string) => void; fail: (error: Error) => void },
): void {
  const regular = file?.isRegular ? file : null;
  let earlier: FileMark | null = null;
  durability.keep<FileMark | null>(`file:${flag}`, {
    save: () => regular?.mark() ?? earlier,
    restore: (mark) => (earlier = mark),
  });
  if (regular === null) return;
  durability.beforeSnapshot(() => regular.sync());

  const mark = earlier as FileMark | null;
  if (mark === null) return;
  if (!regular.holds(mark)) {
    if (mark.path === regular.path)
      throw new UsageError(
        `${regular.name} no longer holds the ${mark.length} bytes that this job has written to it. Put it back, or give --${flag} a new file for the rest`,
      );
    return print(`${regular.name} gets only what follows the first ${mark.length} bytes of ${mark.path}`);
  }
  // Cutting a file that is ahead of a backup would lose lines that nothing brings back.
  regular.resumeAt(mark, { cuts: !durability.wasRestored });
  if (!durability.wasRestored) return;
  void durability.replayed.then(() => {
    if (regular.isAhead())
      fail(
        new UsageError(
          `${regular.name} is ahead of the restored job: it has lines from after the backup. Give --${flag} a new file`,
        ),
      );
  });
}
