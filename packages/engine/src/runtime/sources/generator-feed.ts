import { performance } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import type { GeneratorInput } from "@millrace/shared";
import { newColumn, type Column, type Rows } from "../../columns/rows.ts";
import type { JobModule } from "../../compiler/job-module.ts";
import { formatDiagnostic, messageOf, UsageError } from "../../errors.ts";
import { SeededDraw } from "../../generators/seeded-draw.ts";
import type { SourceNode } from "../../plan/plan.ts";
import { GeneratedCode, numberedNames } from "../../user-code/generated-code.ts";
import { withPurityGuard } from "../../user-code/purity.ts";
import { parseParameters, unknownName } from "../parameters.ts";
import type { Arrival, Feed } from "./feed.ts";

const CHUNK_EVENTS = 10_240;
const DEFAULT_SEED = 1;

/** So many events have been made, and the random numbers go on from `draw`. */
type GeneratorBookmark = { readonly rows: number; readonly draw: readonly number[] };

/** A stream's generator, with the run's settings and seed. */
export class EventMaker {
  readonly count: number;
  /** All that decides which events it makes, but for the job's code. */
  readonly identity: string;
  made = 0;
  private readonly draw: SeededDraw;
  private readonly fill: (columns: Column[], from: number, length: number) => void;

  constructor(
    private readonly node: SourceNode,
    input: GeneratorInput,
    private readonly module: JobModule,
  ) {
    const generator = node.generators.find(({ name }) => name === (input.name ?? name));
    if (node.generators.length === 0) throw new UsageError(`The stream "${node.name}" has no generator`);
    if (!generator)
      throw unknownName(
        "generator",
        input.name ?? "",
        node.generators.map(({ name }) => name),
      );
    this.count = input.events ?? generator.events;
    if (!Number.isSafeInteger(this.count) || this.count < 0)
      throw new UsageError("The number of events must be a whole number");
    if (input.rate !== undefined && !(input.rate > 0)) throw new UsageError("The rate must be above 0 events a second");
    this.draw = new SeededDraw(input.seed ?? DEFAULT_SEED, this.count);
    const given = Object.entries(input.settings ?? {}).sort();
    this.identity = JSON.stringify([generator.name, this.count, input.seed ?? DEFAULT_SEED, given]);
    const code = new GeneratedCode();
    const draw = code.constant(this.draw, "draw");
    const settings = code.constant(
      parseParameters(generator.settings, input.settings ?? {}, "generator setting"),
      "settings",
    );
    this.fill =
      code.instantiate(`return function generate([${numberedNames("out", node.fields.length)}], from, length) {
      for (let at = 0; at < length; at++) {
        ${draw}.index = from + at;
        const row = ${code.constant(generator.make, "make")}(${draw}, ${settings});
        ${code.storeRow(node.fields, "row", "out", "at")}
      }
    };`);
  }

  get bookmark(): GeneratorBookmark {
    return { rows: this.made, draw: this.draw.position };
  }

  set bookmark({ rows, draw }: GeneratorBookmark) {
    this.made = rows;
    this.draw.position = draw;
  }

  /** The next events, but not past the first `upTo` of the run. */
  next(upTo = this.count): Rows {
    const length = Math.min(upTo, this.count, this.made + CHUNK_EVENTS) - this.made;
    const columns = this.node.fields.map(({ type }) => newColumn(type, length));
    try {
      withPurityGuard(() => this.fill(columns, this.made, length));
    } catch (error) {
      const message = `The generator of "${this.node.name}" failed at event ${this.draw.index}: ${messageOf(error)}`;
      const location = this.module.locate(error instanceof Error ? error.stack : null) ?? this.node.location;
      throw new Error(formatDiagnostic({ message, location }), { cause: error });
    }
    this.made += length;
    return { length, columns };
  }
}

export function generatorFeed(node: SourceNode, input: GeneratorInput, module: JobModule): Feed {
  const { identity } = new EventMaker(node, input, module);
  const closed = new AbortController();
  return {
    kind: "generated",
    label: "generator",
    identify: () => ({ identity }),
    read(after, overdue = 0) {
      const maker = new EventMaker(node, input, module);
      if (after) maker.bookmark = after as GeneratorBookmark;
      return input.rate === undefined ? atOnce(maker) : paced(maker, input.rate, overdue, closed.signal);
    },
    close: () => closed.abort(),
  };
}

function* atOnce(maker: EventMaker): Iterable<Arrival> {
  while (maker.made < maker.count)
    yield { rows: maker.next(), progress: maker.made / maker.count, bookmark: maker.bookmark };
}

/** Open loop: each event is due at its own moment, and counts as waiting from then on, however far behind the job is. */
async function* paced(
  maker: EventMaker,
  perSecond: number,
  overdue: number,
  signal: AbortSignal,
): AsyncIterable<Arrival> {
  while (maker.made < overdue)
    yield { rows: maker.next(overdue), progress: maker.made / maker.count, bookmark: maker.bookmark };
  const startMs = performance.now() - (1000 * maker.made) / perSecond;
  const dueMsOf = (event: number): number => startMs + (1000 * event) / perSecond;
  for (let isBehind = false; maker.made < maker.count;) {
    const from = maker.made;
    if (!isBehind) await setTimeout(Math.max(0, dueMsOf(from) - performance.now()), undefined, { signal });
    const due = Math.floor(((performance.now() - startMs) * perSecond) / 1000) + 1;
    if (due <= from) continue;
    const rows = maker.next(due);
    isBehind = maker.made < due;
    yield {
      rows,
      progress: maker.made / maker.count,
      bookmark: maker.bookmark,
      dueMs: new Float64Array(rows.length).map((_, at) => dueMsOf(from + at)),
    };
  }
}
