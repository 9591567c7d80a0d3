import type { Scratch } from "../../state/scratch.ts";
import type { Table } from "../../state/table.ts";
import type { Sites } from "../sites.ts";
import type { SerialProbe } from "../tracing/probes.ts";
import { bindFunction, measureFunction } from "./construction-code.ts";
import { executeFunctions, finishFunction } from "./execution-code.ts";
import { lookAheadFunction, STRETCH } from "./look-ahead-code.ts";
import { prepareFunction } from "./operation-code.ts";
import { outputFunctions } from "./outcome-code.ts";
import type { Program, ProgramHost } from "./program.ts";
import { Scope } from "./scope.ts";
import { serialFunction } from "./serial-code.ts";

/** The coordinator has a host to commit through; a worker reads the events' boxed values from the scratch. */
export type Role = { readonly host: ProgramHost; readonly probe?: SerialProbe } | { readonly scratch: Scratch };

const BY_STRETCHES = `function serial(from, to) {
    for (let end; from < to; from = end) {
      lookAhead(from, (end = Math.min(from + ${STRETCH}, to)));
      const stop = host.timesFunctions ? timedStretch(from, end) : serialStretch(from, end);
      if (stop < end) return stop;
    }
    return to;
  }
  function bind(from, to, mayReserve) {
    for (let end; from < to; from = end) {
      lookAhead(from, (end = Math.min(from + ${STRETCH}, to)));
      bindStretch(from, end, mayReserve);
    }
  }`;

export function compileProgram(sites: Sites, tables: readonly Table[], maxOperations: number, role: Role): Program {
  const scope = new Scope(
    sites,
    tables,
    maxOperations,
    "scratch" in role ? role.scratch : null,
    "host" in role ? role.probe : undefined,
  );
  const body = [
    `const host = ${"host" in role ? scope.constant(role.host, "host") : "null"};`,
    scope.declarations(),
    ...scope.members.map((_, m) => prepareFunction(scope, m)),
    outputFunctions(scope),
    lookAheadFunction(scope),
    serialFunction(scope, false),
    serialFunction(scope, true),
    measureFunction(scope),
    bindFunction(scope),
    executeFunctions(scope),
    finishFunction(scope),
    BY_STRETCHES,
    "return { setInputs, setOutputs, tally, serial, measure, setGraph, bind, execute, finish };",
  ];
  return scope.instantiate<Program>(body.join("\n"));
}
