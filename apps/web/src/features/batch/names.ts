import type { GraphTransaction, HotKey } from "@millrace/shared";
import { formatCount, truncate, unquote } from "../../common/format.ts";

const MAX_KEY_LENGTH = 32;

/** Such as `accounts[ann]`. */
export function keyName({ table, key }: Pick<HotKey, "table" | "key">): string {
  return `${table}[${truncate(unquote(key), MAX_KEY_LENGTH)}]`;
}

/** Readers count a batch's transactions from 1. */
export function transactionNumber(index: number): string {
  return `#${formatCount(index + 1)}`;
}

export function outcomeText({ committed, reason, skipped }: GraphTransaction): string {
  if (skipped === "not due") return "Called off: the row was no longer due";
  if (skipped === "duplicate") return `Duplicate of an event that ${committed ? "committed" : `aborted: ${reason}`}`;
  return committed ? "Committed" : `Aborted: ${reason}`;
}
