import type { StampedRows } from "../../columns/batch.ts";
import type { Column } from "../../columns/rows.ts";
import type { Marking } from "../marked-queue.ts";

interface SavedSiblings {
  readonly waiting: Column;
  /** Of the row that entered last. */
  readonly lastOrder: number;
  readonly lastNumber: number;
}

/** Numbers the rows that stem from one event, which `context.id` tells apart. */
export class Siblings implements Marking<SavedSiblings> {
  readonly width = 1;
  private lastOrder = NaN;
  private lastNumber = 0;

  mark(rows: StampedRows): StampedRows {
    let { lastOrder, lastNumber } = this;
    const numbers = new Float64Array(rows.length);
    for (let row = 0; row < rows.length; lastOrder = rows.order[row++])
      numbers[row] = lastNumber = rows.order[row] === lastOrder ? lastNumber + 1 : 0;
    [this.lastOrder, this.lastNumber] = [lastOrder, lastNumber];
    return { ...rows, columns: [...rows.columns, numbers] };
  }

  save([waiting]: readonly Column[]): SavedSiblings {
    return { waiting, lastOrder: this.lastOrder, lastNumber: this.lastNumber };
  }

  restore({ waiting, lastOrder, lastNumber }: SavedSiblings): Column[] {
    [this.lastOrder, this.lastNumber] = [lastOrder, lastNumber];
    return [waiting];
  }
}
