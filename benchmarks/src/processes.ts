// Reads Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

const CLOCK_TICK_MS = 10;

export interface ProcessState {
  readonly pid: number;
  readonly parent: number;
  readonly command: string;
  readonly processorMs: number;
  readonly residentMb: number;
}

/** A process and its children. */
export function familyOf(head: number): ProcessState[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => stateOf(Number(name)) ?? [])
    .filter(({ pid, parent }) => pid === head || parent === head);
}

/** Null for a process that has just ended. */
function stateOf(pid: number): ProcessState | null {
  const read = (file: string): string => readFileSync(`/proc/${pid}/${file}`, "utf8");
  try {
    const stat = read("stat");
    const fields = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ")
      .map(Number);
    return {
      pid,
      parent: fields[1],
      command: read("cmdline"),
      processorMs: CLOCK_TICK_MS * (fields[11] + fields[12]),
      residentMb: (Number(/VmRSS:\s+(\d+)/.exec(read("status"))?.[1] ?? 0) * 1024) / 1e6,
    };
  } catch {
    return null;
  }
}
