import type { JoinKey, JoinNode, MarkNode, SqlType } from "@millrace/shared/cql";
import type { Column, Rows } from "../../columns/rows.ts";
import { RowSlots } from "./row-slots.ts";
import { NONE } from "./slots.ts";

export type SideName = "left" | "right";

/** The values of a join's keys, shared by both sides. */
export class JoinKeys extends RowSlots {
  private readonly placed: Int32Array[] = [];

  constructor(
    private readonly node: JoinNode | MarkNode,
    private readonly keys: readonly JoinKey[],
  ) {
    super(
      keys.map(({ left, right }) => {
        const { type } = node.left.columns[left];
        return { ...type, nullable: type.nullable || node.right.columns[right].type.nullable };
      }),
    );
  }

  /** Each row's key, or NONE if a NULL keeps it from matching anything. */
  placeKeys(rows: Rows, side: SideName): Int32Array {
    const picked = this.keys.map((key) => key[side]);
    const placed = this.place(rows, picked);
    this.placed.push(placed);
    let slots = placed;
    for (const key of this.keys) {
      const { type } = this.node[side].columns[key[side]];
      if (key.nullsMatch || !type.nullable) continue;
      const column = rows.columns[key[side]];
      for (let row = 0; row < slots.length; row++) {
        if (!isNullAt(type, column, row)) continue;
        if (slots === placed) slots = placed.slice();
        slots[row] = NONE;
      }
    }
    return slots;
  }

  sweepPlaced(): void {
    this.sweep(...this.placed.splice(0));
  }
}

export function isNullAt(type: SqlType, column: Column, row: number): boolean {
  return column instanceof Float64Array ? type.kind !== "float" && column[row] !== column[row] : column[row] === null;
}
