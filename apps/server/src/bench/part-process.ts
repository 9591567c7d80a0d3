// The entry point of the process that measures one part of a suite.
import { messageOf } from "@millrace/engine";
import type { Section } from "./figures.ts";
import { SUITES, type BenchOptions, type SuiteName } from "./suite.ts";

export interface PartRequest {
  readonly suite: SuiteName;
  readonly part: number;
  readonly options: BenchOptions;
}

export type PartMessage = { readonly section: Section } | { readonly failure: string };

function send(message: PartMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

process.on("disconnect", () => process.exit(1));

const { suite, part, options } = JSON.parse(process.argv[2]) as PartRequest;
try {
  const { PARTS } = await SUITES[suite]();
  for await (const section of PARTS[part](options)) await send({ section });
  process.exit(0);
} catch (error) {
  await send({ failure: messageOf(error) });
  process.exit(1);
}
