import { UsageError } from "@millrace/engine";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { ArchiveFolders } from "../catalog/archive-folders.ts";
import { BackupStore } from "../catalog/backup-store.ts";
import { ComparisonStore } from "../catalog/comparison-store.ts";
import { ConnectionStore } from "../catalog/connection-store.ts";
import { Database } from "../catalog/database.ts";
import { FlowStore } from "../catalog/flow-store.ts";
import { FlinkRunStore } from "../catalog/flink-run-store.ts";
import { InstanceFolderStore } from "../catalog/instance-folder-store.ts";
import { JobStore } from "../catalog/job-store.ts";
import { MetricStore } from "../catalog/metric-store.ts";
import { ResultStore } from "../catalog/result-store.ts";
import { RunStore } from "../catalog/run-store.ts";
import { TestCaseStore } from "../catalog/test-case-store.ts";
import { TokenStore } from "../catalog/token-store.ts";
import { UploadStore } from "../catalog/upload-store.ts";
import { LiveFeed } from "../runs/live-feed.ts";
import { RunFolder } from "../runs/run-folder.ts";
import { causeOf } from "../system-error.ts";

/** An open data directory, and the feed of changes to it. */
export class Workspace {
  readonly feed = new LiveFeed();
  readonly jobs: JobStore;
  readonly runs: RunStore;
  readonly results: ResultStore;
  readonly metrics: MetricStore;
  readonly comparisons: ComparisonStore;
  readonly flows: FlowStore;
  readonly connections: ConnectionStore;
  readonly flinkRuns: FlinkRunStore;
  readonly instanceFolders: InstanceFolderStore;
  readonly testCases: TestCaseStore;
  readonly tokens: TokenStore;
  readonly uploads: UploadStore;
  readonly backups: BackupStore;
  readonly archives: ArchiveFolders;
  readonly dir: string;
  readonly runsDir: string;
  private readonly database: Database;

  constructor(dataDir: string, maxUploadBytes: number) {
    this.dir = resolve(dataDir);
    this.runsDir = join(this.dir, "runs");
    try {
      mkdirSync(this.dir, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw new UsageError(`Can't use ${dataDir} as the data directory: ${causeOf(error)}`);
    }
    this.database = Database.open(join(this.dir, "catalog.db"));
    this.jobs = new JobStore(this.database);
    this.runs = new RunStore(this.database);
    this.results = new ResultStore(this.database);
    this.metrics = new MetricStore(this.database);
    this.comparisons = new ComparisonStore(this.database);
    this.flows = new FlowStore(this.database);
    this.connections = new ConnectionStore(this.database);
    this.flinkRuns = new FlinkRunStore(this.database);
    this.instanceFolders = new InstanceFolderStore(this.database);
    this.testCases = new TestCaseStore(this.database);
    this.tokens = new TokenStore(this.database);
    this.uploads = new UploadStore(this.database, join(this.dir, "uploads"), maxUploadBytes);
    this.backups = new BackupStore(this.database, join(this.dir, "backups"));
    this.archives = new ArchiveFolders(join(this.dir, "archives"));
  }

  runFolder(runId: number): RunFolder {
    return new RunFolder(join(this.runsDir, String(runId)));
  }

  /** Makes every change to the catalog so far safe from a power cut. */
  sync(): void {
    this.database.sync();
  }

  close(): void {
    this.database.close();
  }
}
