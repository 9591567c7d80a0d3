/*
 * A data directory that other code wrote is taken over in steps, of which only the last changes whose it is:
 *
 *   the old code replays its log and is suspended ─► its state is rewritten in memory ─► the new code restores that
 *   ─► the new code's first snapshot counts
 */
import type { Recovered, Store } from "../durability/store.ts";
import type { SavedQueue } from "../queue.ts";
import type { RunOptions } from "../run-options.ts";
import type { Run } from "../run.ts";
import { loadDeployed, migrate, type LoadedVersion } from "./migrate.ts";
import { RedeployError } from "./redeploy-error.ts";
import { replayOptions } from "./replay-options.ts";
import { followIds, idIn, OWN_NAMES } from "./stored-ids.ts";
import { isSameVersion, VERSION_PART, type SavedVersion } from "./version.ts";

type StartDraining = (compiled: LoadedVersion["compiled"], options: RunOptions) => Run;

const STATELESS_QUEUE = /^queue:.*\/(map|filter|flatMap)(#\d+)?$/;

/** The version of its job that a run has, and the way from the one that its data directory had. */
export class Deployment {
  /** The run takes the state over from another version. */
  isTakingOver = false;
  private ids = OWN_NAMES;
  private keptQueries: string[] = [];

  constructor(
    private readonly version: LoadedVersion & Pick<SavedVersion, "maxOperations">,
    private readonly options: RunOptions,
    /** Its queues have no bound, so that all that the log holds goes as far through the old code as it can. */
    readonly isDraining: boolean,
  ) {}

  /** The name under which an output's rows and sinks are stored. It stays the same when the output is renamed. */
  outputId(name: string): string {
    return idIn(this.ids.outputs, name);
  }

  /** The same for an invoke operator, in the ids of its calls. */
  callerId(name: string): string {
    return idIn(this.ids.callers, name);
  }

  /** Whether this run's deploy starts the query behind this output without its state. */
  startsAfresh(output: string): boolean {
    const node = this.version.job.plan.nodes.find(({ kind, name }) => kind === "output" && name === output);
    return this.isTakingOver && !this.keptQueries.includes(node?.inputs[0].name ?? output);
  }

  /** Called once the store is open, before any part is kept. */
  async open(store: Store, startDraining: StartDraining): Promise<void> {
    let isDrained = false;
    for (let deployed; store.recovered && (deployed = this.otherVersion(store.recovered)); isDrained = true) {
      const from = loadDeployed(deployed);
      if (store.recovered.isSettled && (isDrained || !holdsBack(store.recovered))) {
        this.takeOver(store, store.recovered, from);
        break;
      }
      const options = { ...replayOptions(from, this.version, this.options), maxOperations: deployed.maxOperations };
      await store.lend(async () => {
        const run = startDraining(from.compiled, options);
        run.stop();
        await run.finished;
      });
    }
    const { compiled, params, maxOperations } = this.version;
    store.keep<SavedVersion>(VERSION_PART, {
      save: () => ({ compiled, params: { ...params }, ids: this.ids, maxOperations }),
      restore: ({ ids }) => void (this.ids = ids),
    });
  }

  private otherVersion({ parts }: Recovered): SavedVersion | null {
    const deployed = parts.get(VERSION_PART) as SavedVersion | undefined;
    if (!deployed) return null;
    const isSame = isSameVersion(deployed, this.version) && deployed.maxOperations === this.version.maxOperations;
    return isSame ? null : deployed;
  }

  private takeOver(store: Store, recovered: Recovered, from: LoadedVersion): void {
    const { dropData = false, onDiff } = this.options.redeploy ?? {};
    const { state, diff } = migrate(from, this.version, recovered, true);
    onDiff?.(diff);
    if (diff.isRefused || (diff.dropsData && !dropData)) throw new RedeployError(diff);
    const deployed = recovered.parts.get(VERSION_PART) as SavedVersion;
    state.parts.set(VERSION_PART, { ...deployed, ids: followIds(deployed.ids, from.job, this.version.job) });
    refill(recovered.parts, state.parts);
    refill(recovered.pending, state.pending);
    store.markMigrated();
    this.isTakingOver = true;
    this.keptQueries = diff.changes
      .filter(({ subject, effect }) => subject === "query" && (effect === "kept" || effect === "renamed"))
      .map(({ name }) => name);
  }
}

/** Whether full queues have kept events from going as far as they could. */
function holdsBack({ parts, pending }: Recovered): boolean {
  const waits = ([name, part]: [string, unknown]): boolean =>
    STATELESS_QUEUE.test(name) && (part as SavedQueue).rows.length > 0;
  return pending.size > 0 || [...parts].some(waits);
}

function refill<Value>(map: Map<string, Value>, entries: ReadonlyMap<string, Value>): void {
  map.clear();
  for (const [name, value] of entries) map.set(name, value);
}
