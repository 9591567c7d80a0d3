import { statfs } from "node:fs/promises";
import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import { millraceVersion } from "../locations.ts";
import type { Workspace } from "../services/workspace.ts";
import type { DiskBudget } from "./disk-budget.ts";
import { putRunMetrics, type Put } from "./job-metrics.ts";

/** The server's figures for Prometheus. They are read at each scrape, so jobs that are renamed or deleted leave none. */
export class Metrics {
  readonly contentType = Registry.PROMETHEUS_CONTENT_TYPE;
  private readonly ofProcess = new Registry();

  constructor(
    private readonly workspace: Workspace,
    private readonly disk: DiskBudget,
  ) {
    collectDefaultMetrics({ register: this.ofProcess });
    // These gauges are named like counters, which Prometheus's own checker refuses.
    for (const kind of ["handles", "requests", "resources"])
      this.ofProcess.removeSingleMetric(`nodejs_active_${kind}_total`);
  }

  async text(): Promise<string> {
    const { workspace, disk } = this;
    const [use, { bavail, bsize }] = await Promise.all([disk.measure(), statfs(workspace.dir)]);
    const registry = Registry.merge([this.ofProcess]);
    const put = putInto(registry);
    const jobs = workspace.jobs.list();
    put("build_info", "Always 1.", 1, { version: millraceVersion() });
    put("jobs", "The jobs in the catalog.", jobs.length);
    put("live_runs", "The runs that haven't ended.", workspace.runs.unended().length);
    for (const [part, sizeBytes] of use.bytesByPart)
      put("disk_bytes", "What the data directory holds.", sizeBytes, { part });
    put("disk_limit_bytes", "The limit on the data directory, --max-disk.", disk.maxBytes);
    put("disk_free_bytes", "The room on the data directory's file system.", bavail * bsize);

    for (const { id, name: job_name } of jobs) {
      // Prometheus has a label "job" of its own.
      const putOfJob: Put = (name, help, value, labels) => put(`job_${name}`, help, value, { job_name, ...labels });
      const run = workspace.runs.latest(id);
      if (!run) continue;
      putOfJob("disk_bytes", "What the folders of all the job's runs hold.", use.bytesByJob.get(id) ?? 0);
      putRunMetrics(putOfJob, workspace, run);
    }
    return registry.metrics();
  }
}

function putInto(registry: Registry): Put {
  return (shortName, help, value, labels = {}) => {
    if (value == null) return;
    const name = `millrace_${shortName}`;
    const options = { name, help, labelNames: Object.keys(labels), registers: [registry] };
    const metric = registry.getSingleMetric(name) ?? new (name.endsWith("_total") ? Counter : Gauge)(options);
    if (metric instanceof Counter) metric.inc(labels, Number(value));
    else (metric as Gauge).set(labels, Number(value));
  };
}
