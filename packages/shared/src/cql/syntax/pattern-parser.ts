import { SpecialCallParser } from "./special-call-parser.ts";
import { K, T } from "./tokens.ts";
import type { NamedSyntax, PatternSyntax, TermSyntax } from "./tree.ts";

type Bounds = readonly [min: number, max: number | null];

/** Match_Recognize. */
export abstract class PatternParser extends SpecialCallParser {
  protected readonly pattern = this.RULE("pattern", (): PatternSyntax => {
    const start = this.CONSUME(K.Match_Recognize);
    this.CONSUME(T.Open);
    const partitionBy = this.OPTION(() => this.SUBRULE(this.partitionBy)) ?? [];
    const orderBy = this.OPTION1(() => this.SUBRULE(this.orderBy)) ?? [];
    const measures = this.OPTION2(() => this.CONSUME(K.Measures) && this.list(1, this.namedValue)) ?? [];
    const allRows = this.OPTION3(() => this.SUBRULE(this.rowsPerMatch)) ?? false;
    const afterMatch = this.OPTION4(() => this.SUBRULE(this.afterMatch)) ?? { to: "pastLastRow" };
    this.CONSUME(K.Pattern);
    const term = this.SUBRULE(this.group);
    const early = this.OPTION5(() => this.CONSUME(K.Within) && this.SUBRULE(this.length));
    const subsets = this.OPTION6(() => this.CONSUME(K.Subset) && this.list(2, this.subset)) ?? [];
    const definitions = this.OPTION7(() => this.CONSUME(K.Define) && this.list(3, this.definition)) ?? [];
    const late = this.OPTION8({
      GATE: () => early === undefined,
      DEF: () => this.CONSUME1(K.Within) && this.SUBRULE1(this.length),
    });
    this.CONSUME(T.Close);
    const withinMs = early ?? late ?? null;
    return {
      partitionBy,
      orderBy,
      measures,
      allRows,
      afterMatch,
      term,
      withinMs,
      subsets,
      definitions,
      at: this.since(start),
    };
  });

  protected readonly namedValue = this.RULE("namedValue", (): NamedSyntax => {
    const value = this.SUBRULE(this.expression);
    this.CONSUME(K.As);
    return { value, name: this.SUBRULE(this.name) };
  });

  private readonly definition = this.RULE("definition", (): NamedSyntax => {
    const name = this.SUBRULE(this.name);
    this.CONSUME(K.As);
    return { name, value: this.SUBRULE(this.expression) };
  });

  private readonly subset = this.RULE("subset", (): PatternSyntax["subsets"][number] => {
    const name = this.SUBRULE(this.name);
    this.CONSUME(T.Equals);
    return { name, members: this.SUBRULE(this.names) };
  });

  private readonly rowsPerMatch = this.RULE("rowsPerMatch", (): boolean => {
    const allRows = this.sees(K.All);
    this.OR([
      { ALT: () => this.CONSUME(K.One) && this.CONSUME(K.Row) },
      { ALT: () => this.CONSUME(K.All) && this.CONSUME(K.Rows) },
    ]);
    this.CONSUME(K.Per);
    this.CONSUME(K.Match);
    if (/^(with|omit)$/i.test(this.LA(1).image)) this.unsupported("Omit Empty Matches or With Unmatched Rows");
    this.OPTION(() => [K.Show, K.Empty, K.Matches].map((word) => this.CONSUME(word)));
    return allRows;
  });

  private readonly afterMatch = this.RULE("afterMatch", (): PatternSyntax["afterMatch"] => {
    for (const word of [K.After, K.Match, K.Skip]) this.CONSUME(word);
    const past = (): PatternSyntax["afterMatch"] => {
      for (const word of [K.Past, K.Last, K.Row]) this.CONSUME(word);
      return { to: "pastLastRow" };
    };
    const to = (): PatternSyntax["afterMatch"] => {
      this.CONSUME(K.To);
      const namesVariable = (): boolean => !this.sees(K.Pattern, 2);
      return this.OR1<PatternSyntax["afterMatch"]>([
        {
          GATE: () => this.sees(K.Row, 2),
          ALT: () => this.CONSUME(K.Next) && this.CONSUME1(K.Row) && { to: "nextRow" },
        },
        { GATE: namesVariable, ALT: () => this.CONSUME(K.First) && { to: "first", name: this.SUBRULE(this.name) } },
        { GATE: namesVariable, ALT: () => this.CONSUME1(K.Last) && { to: "last", name: this.SUBRULE1(this.name) } },
        { ALT: () => ({ to: "last", name: this.SUBRULE2(this.name) }) },
      ]);
    };
    return this.OR([{ ALT: past }, { ALT: to }]);
  });

  private readonly group = this.RULE("group", (): TermSyntax => {
    this.CONSUME(T.Open);
    const term = this.SUBRULE(this.choice);
    this.CONSUME(T.Close);
    return term;
  });

  private readonly permute = this.RULE("permute", (): TermSyntax => {
    const start = this.CONSUME(K.Permute);
    this.CONSUME(T.Open);
    const terms = this.list(1, this.choice);
    this.CONSUME(T.Close);
    return { kind: "permute", terms, at: this.since(start) };
  });

  private readonly choice = this.RULE("choice", (): TermSyntax => {
    const start = this.LA(1);
    const terms = [this.SUBRULE(this.sequence)];
    this.MANY(() => this.CONSUME(T.Bar) && terms.push(this.SUBRULE1(this.sequence)));
    return terms.length === 1 ? terms[0] : { kind: "alternation", terms, at: this.since(start) };
  });

  private readonly sequence = this.RULE("sequence", (): TermSyntax => {
    const start = this.LA(1);
    const terms = [this.SUBRULE(this.repeated)];
    this.MANY(() => terms.push(this.SUBRULE1(this.repeated)));
    return terms.length === 1 ? terms[0] : { kind: "sequence", terms, at: this.since(start) };
  });

  private readonly repeated = this.RULE("repeated", (): TermSyntax => {
    const start = this.LA(1);
    const term = this.OR<TermSyntax>({
      ERR_MSG: "a pattern variable",
      DEF: [
        { ALT: () => this.SUBRULE(this.group) },
        { GATE: () => this.sees(T.Open, 2), ALT: () => this.SUBRULE(this.permute) },
        { ALT: () => ({ kind: "variable", name: this.SUBRULE(this.name), at: this.since(start) }) },
        { ALT: () => this.CONSUME(K.Not) && { kind: "absent", name: this.SUBRULE1(this.name), at: this.since(start) } },
      ],
    });
    if (this.sees(T.OpenBrace) && this.sees(T.Minus, 2)) this.unsupported("An exclusion, {- … -},");
    const bounds = this.OPTION(() => this.SUBRULE(this.quantifier));
    const reluctant = this.accepts(1, T.Question);
    return bounds ? { kind: "repeat", term, min: bounds[0], max: bounds[1], reluctant, at: this.since(start) } : term;
  });

  private readonly quantifier = this.RULE("quantifier", (): Bounds => {
    const braces = (): Bounds => {
      this.CONSUME(T.OpenBrace);
      const min = this.OPTION({ GATE: () => !this.sees(T.Comma), DEF: () => this.SUBRULE(this.wholeNumber) });
      const isRange = this.accepts(1, T.Comma);
      const max = this.OPTION2({ GATE: () => isRange, DEF: () => this.SUBRULE1(this.wholeNumber) });
      this.CONSUME(T.CloseBrace);
      return [min ?? 0, isRange ? (max ?? null) : (min ?? 0)];
    };
    return this.OR<Bounds>([
      { ALT: () => this.CONSUME(T.Star) && [0, null] },
      { ALT: () => this.CONSUME(T.Plus) && [1, null] },
      { ALT: () => this.CONSUME(T.Question) && [0, 1] },
      { ALT: braces },
    ]);
  });
}
