import { refuse } from "../refusal.ts";
import { FromParser } from "./from-parser.ts";
import { K } from "./tokens.ts";
import type { LimitSyntax } from "./tree.ts";

/** Order By, Limit, Offset and Fetch. */
export abstract class LimitParser extends FromParser {
  protected readonly limit = this.RULE("limit", (): LimitSyntax | null => {
    const start = this.LA(1);
    const rows = (place: number): unknown =>
      this.or(
        place,
        [K.Rows, K.Row].map((type) => ({ ALT: () => this.consume(place, type) })),
      );
    const limitAt = (place: number): number => this.consume(place, K.Limit) && this.subrule(place, this.wholeNumber);
    const orderBy = this.OPTION(() => this.SUBRULE(this.orderBy));
    let limit = this.OPTION1(() => limitAt(1));
    const offset = this.OPTION2(() => {
      this.CONSUME(K.Offset);
      const offset = this.SUBRULE(this.wholeNumber);
      this.OPTION3(() => rows(1));
      return offset;
    });
    this.OPTION4({ GATE: () => limit === undefined, DEF: () => (limit = limitAt(2)) });
    const withTies = this.OPTION5({
      GATE: () => limit === undefined,
      DEF: () => {
        this.CONSUME(K.Fetch);
        this.OR([{ ALT: () => this.CONSUME(K.First) }, { ALT: () => this.CONSUME(K.Next) }]);
        limit = this.OPTION6(() => this.SUBRULE3(this.wholeNumber)) ?? 1;
        rows(2);
        return this.OR3([
          { ALT: () => !this.CONSUME(K.Only) },
          { ALT: () => !!(this.CONSUME(K.With) && this.CONSUME(K.Ties)) },
        ]);
      },
    });
    const at = this.since(start);
    if (limit !== undefined || offset !== undefined) {
      return { orderBy: orderBy ?? [], offset: offset ?? 0, limit: limit ?? null, withTies: withTies ?? false, at };
    }
    if (!orderBy) return null;
    return refuse(
      "Order By needs a Limit, since a relation's rows have no order",
      at,
      "Add Limit 10, or leave it out.",
    );
  });
}
