import { countOf } from "@millrace/shared/counts";
import type { Field } from "../../columns/field.ts";
import type { Rows } from "../../columns/rows.ts";
import { ColumnMapping } from "./column-mapping.ts";
import type { Migration } from "./migration.ts";

/** The events that wait at one place of a job, on their way to the new version's columns. */
export class WaitingEvents {
  private readonly mapping: ColumnMapping;
  private count = 0;

  /** @param place such as `before buy`. */
  constructor(
    private readonly place: string,
    before: readonly Field[],
    private readonly after: readonly Field[],
  ) {
    this.mapping = new ColumnMapping(before, after);
  }

  convert<Waiting extends Rows>(rows: Waiting): Waiting {
    this.count += rows.length;
    return { ...rows, ...this.mapping.convert(rows), ...("fields" in rows && { fields: this.after }) };
  }

  report(migration: Migration): void {
    if (this.count === 0) return;
    const events = countOf(this.count, "waiting event");
    migration.note("events", this.place, "kept", countOf(this.count, "event"));
    for (const { column, effect, detail } of this.mapping.changes(events))
      if (effect === "dropped" || effect === "refused")
        migration.note("events", this.place, effect, `column ${column}: ${detail}`);
  }
}
