import type { IToken } from "chevrotain";
import { CqlError } from "../error.ts";
import type { Parameter } from "../script.ts";
import type { SqlShape } from "../types.ts";
import type { Postponed } from "./base-parser.ts";
import { QueryParser } from "./query-parser.ts";
import { refuseSyntax } from "./syntax-errors.ts";
import { K, T } from "./tokens.ts";
import type { ColumnSyntax, Name, SourceSyntax, Statement } from "./tree.ts";

/** A column, a Primary Key clause, or both. */
interface Element {
  readonly column: ColumnSyntax | null;
  readonly key: readonly Name[] | null;
}

export class StatementParser extends QueryParser {
  /** Checking the grammar is slow, and left to a test. */
  constructor(validates = false) {
    super(validates);
    this.performSelfAnalysis();
  }

  /** Throws a CqlError for the fault that comes first in the text. */
  parse(tokens: IToken[], parameters: readonly Parameter[]): Statement {
    this.parameters = parameters;
    this.timeCalls = tokens.flatMap(({ image, startOffset }, at) =>
      /^ts$/i.test(image) && tokens[at + 1]?.image === "(" ? startOffset : [],
    );
    this.postponed = [{ tokens, rule: this.statement, node: {} }];
    const faults: CqlError[] = [];
    const results = [];
    for (const part of this.postponed) {
      try {
        results.push(this.parsePart(part));
      } catch (error) {
        if (!(error instanceof CqlError)) throw error;
        faults.push(error);
      }
    }
    if (faults.length > 0) throw faults.reduce((a, b) => (b.diagnostic.at.from < a.diagnostic.at.from ? b : a));
    // Inner parts first, since one in double parentheses is all of the outer one.
    for (const { node } of this.postponed.toReversed()) Object.assign(node, results.pop());
    return this.postponed[0].node as Statement;
  }

  private parsePart({ tokens, rule }: Postponed): object {
    this.input = tokens;
    this.openExpressions = 0;
    const result = rule.call(this);
    return this.errors.length === 0 ? result : refuseSyntax(this.errors[0], tokens);
  }

  private readonly statement = this.RULE("statement", (): Statement => {
    const start = this.LA(1);
    if (/^(insert|update|delete|drop|alter)$/i.test(start.image)) {
      this.unsupported(start.image, "A text holds Create statements and queries. Rows come from the job's inputs.");
    }
    const create = (): Statement => {
      this.CONSUME(K.Create);
      return this.OR1([this.source, this.view].map((rule) => ({ ALT: () => this.SUBRULE(rule, { ARGS: [start] }) })));
    };
    return this.OR<Statement>({
      ERR_MSG: "Create or Select",
      DEF: [{ ALT: create }, { ALT: () => ({ kind: "bare", query: this.SUBRULE(this.query), at: this.since(start) }) }],
    });
  });

  private readonly view = this.RULE("view", (start: IToken): Statement => {
    const kind = this.sees(K.View) ? "view" : "query";
    this.OR([{ ALT: () => this.CONSUME(K.View) }, { ALT: () => this.CONSUME(K.Query) }]);
    const heading = this.SUBRULE(this.heading);
    const renamedFrom = this.OPTION(() => this.SUBRULE(this.formerName));
    this.CONSUME(K.As);
    return { kind, view: { ...heading, query: this.SUBRULE(this.query) }, renamedFrom, at: this.since(start) };
  });

  private readonly source = this.RULE("source", (start: IToken): Statement => {
    const yields = this.sees(K.Stream) ? "stream" : "relation";
    this.OR([{ ALT: () => this.CONSUME(K.Stream) }, { ALT: () => this.CONSUME(K.Table) }]);
    const name = this.SUBRULE(this.name);
    const renamedFrom = this.OPTION2(() => this.SUBRULE(this.formerName));
    if (this.sees(K.As)) this.unsupported("A source that a query defines", "Write Create View or Create Query.");
    this.CONSUME(T.Open);
    const elements = this.list(1, this.element);
    this.CONSUME(T.Close);
    const time = this.OPTION(() => this.SUBRULE(this.time)) ?? null;
    const generator = this.OPTION1(() => this.SUBRULE(this.generator)) ?? null;
    const columns = elements.flatMap(({ column }) => column ?? []);
    const keys = elements.flatMap(({ key }) => (key ? [key] : []));
    return { kind: "source", yields, name, renamedFrom, columns, keys, time, generator, at: this.since(start) };
  });

  private readonly element = this.RULE("element", (): Element => {
    const key = (): Element => {
      this.CONSUME(K.Primary);
      this.CONSUME(K.Key);
      return { column: null, key: this.SUBRULE(this.names) };
    };
    const column = (): Element => {
      const name = this.SUBRULE(this.name);
      const shape = this.OR2<SqlShape>({
        ERR_MSG: "a type",
        DEF: [
          { GATE: () => this.sees(K.Date), ALT: () => this.CONSUME(K.Date) && { kind: "timestamp" } },
          { ALT: () => this.SUBRULE(this.type) },
        ],
      });
      let [notNull, isKey] = [false, false];
      let renamedFrom: Name | undefined;
      this.MANY(() =>
        this.OR1<unknown>([
          { ALT: () => this.CONSUME(K.Not) && this.CONSUME(K.Null) && (notNull = true) },
          { ALT: () => this.CONSUME1(K.Null) },
          { ALT: () => this.CONSUME1(K.Primary) && this.CONSUME1(K.Key) && (isKey = true) },
          { ALT: () => (renamedFrom = this.SUBRULE(this.formerName)) },
        ]),
      );
      if (/^(default|unique|check|references)$/i.test(this.LA(1).image)) this.unsupported(this.LA(1).image);
      return { column: { name, shape, notNull, renamedFrom }, key: isKey ? [name] : null };
    };
    return this.OR({ ERR_MSG: T.Name.LABEL, DEF: [{ GATE: () => this.sees(K.Key, 2), ALT: key }, { ALT: column }] });
  });

  private readonly formerName = this.RULE("formerName", (): Name => {
    this.CONSUME(K.Renamed);
    this.CONSUME(K.From);
    return this.SUBRULE(this.name);
  });

  private readonly time = this.RULE("time", (): SourceSyntax["time"] => {
    this.CONSUME(K.Timestamp);
    this.CONSUME(K.By);
    const field = this.SUBRULE(this.name);
    const unitMs = this.OPTION(() => this.CONSUME(K.In) && this.SUBRULE(this.unit)) ?? 1;
    return { field, unitMs, slackMs: this.OPTION1(() => this.CONSUME(K.Slack) && this.SUBRULE(this.length)) ?? 0 };
  });

  private readonly generator = this.RULE("generator", (): SourceSyntax["generator"] => {
    const start = this.CONSUME(K.Generate);
    const events = this.SUBRULE(this.wholeNumber);
    for (const type of [K.Rows, K.As, T.Open]) this.CONSUME(type);
    const values = this.list(1, this.namedValue);
    this.CONSUME(T.Close);
    return { events, values, at: this.since(start) };
  });
}
