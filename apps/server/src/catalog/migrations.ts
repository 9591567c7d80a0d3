/** The catalog's schema version is the number of these that it has had. Append to the list; never edit an entry. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name_json TEXT NOT NULL,
    source_json TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 1,
    example TEXT,
    runs_started INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    job_version INTEGER NOT NULL,
    number INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    state_json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_job ON runs (job_id, id);

  -- Apart from runs, whose rows are rewritten several times a second.
  CREATE TABLE run_definitions (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    source_json TEXT NOT NULL,
    setup_json TEXT NOT NULL,
    description_json TEXT NOT NULL DEFAULT 'null'
  ) STRICT;

  CREATE TABLE batches (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    id INTEGER NOT NULL,
    record_json TEXT NOT NULL,
    PRIMARY KEY (run_id, id)
  ) STRICT;

  -- An output is known by its position in the job's description.
  CREATE TABLE output_counts (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    output INTEGER NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (run_id, output)
  ) STRICT;

  CREATE TABLE output_rows (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    output INTEGER NOT NULL,
    position INTEGER NOT NULL,
    row_json TEXT NOT NULL,
    PRIMARY KEY (run_id, output, position)
  ) STRICT;

  CREATE TABLE problems (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    problem_json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX problems_by_run ON problems (run_id, id);

  CREATE TABLE uploads (
    id TEXT PRIMARY KEY,
    name_json TEXT NOT NULL,
    size_bytes INTEGER NOT NULL,
    created_at INTEGER NOT NULL
  ) STRICT;
  `,
  `
  ALTER TABLE jobs ADD COLUMN language TEXT NOT NULL DEFAULT 'typescript';

  CREATE TABLE connections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name_json TEXT NOT NULL UNIQUE,
    address_json TEXT NOT NULL,
    password_json TEXT NOT NULL
  ) STRICT;

  CREATE TABLE samples (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    id INTEGER NOT NULL,
    sample_json TEXT NOT NULL,
    PRIMARY KEY (run_id, id)
  ) STRICT;

  CREATE TABLE query_states (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    state_json TEXT NOT NULL
  ) STRICT;

  -- What a relation held when its run ended.
  CREATE TABLE relations (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    output INTEGER NOT NULL,
    contents_json TEXT NOT NULL,
    PRIMARY KEY (run_id, output)
  ) STRICT;

  UPDATE run_definitions
  SET description_json = json_set(
    description_json,
    '$.explanation', NULL,
    '$.warnings', json('[]'),
    '$.outputs', json((
      SELECT json_group_array(json_set(value, '$.isRelation', json('false'))) FROM json_each(description_json, '$.outputs')
    ))
  )
  WHERE description_json != 'null';
  `,
  `
  -- Of jobs that shared a name, the oldest keeps it. The others get their id, and a random part if that is taken too.
  UPDATE jobs SET name_json = substr(name_json, 1, length(name_json) - 1) || '-' || id || '"'
  WHERE id NOT IN (SELECT min(id) FROM jobs GROUP BY name_json);
  UPDATE jobs SET name_json = substr(name_json, 1, length(name_json) - 1) || '-' || lower(hex(randomblob(4))) || '"'
  WHERE id NOT IN (SELECT min(id) FROM jobs GROUP BY name_json);
  CREATE UNIQUE INDEX jobs_by_name ON jobs (name_json);
  `,
  `
  CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    label_json TEXT NOT NULL,
    scope TEXT NOT NULL,
    sha256 TEXT NOT NULL UNIQUE,
    hint TEXT NOT NULL,
    created_at INTEGER NOT NULL
  ) STRICT;
  `,
  `
  UPDATE runs SET state_json = json_insert(state_json, '$.isDurable', json('false'), '$.isPaused', json('false'),
    '$.restarts', 0, '$.health', NULL);
  UPDATE run_definitions SET setup_json = json_insert(setup_json, '$.sinks', json('[]'), '$.durable', json('false'),
    '$.keepOutput', json('true'));
  UPDATE connections SET address_json = json_insert(address_json, '$.kind', 'postgres');

  -- A deploy that has been asked for, and has yet to succeed or fail.
  ALTER TABLE run_definitions ADD COLUMN deploy_json TEXT NOT NULL DEFAULT 'null';
  -- The backup that the run's state is to be made from.
  ALTER TABLE run_definitions ADD COLUMN backup_id TEXT;

  CREATE TABLE backups (
    id TEXT PRIMARY KEY,
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    summary_json TEXT NOT NULL,
    version_json TEXT NOT NULL
  ) STRICT;
  `,
  `
  ALTER TABLE jobs ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;

  CREATE TABLE job_versions (
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    version INTEGER NOT NULL,
    source_json TEXT NOT NULL,
    reason TEXT NOT NULL,
    note_json TEXT NOT NULL DEFAULT '""',
    restored_from INTEGER,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (job_id, version)
  ) STRICT;

  INSERT INTO job_versions (job_id, version, source_json, reason, created_at)
  SELECT id, version, source_json, 'saved', updated_at FROM jobs;
  INSERT OR IGNORE INTO job_versions (job_id, version, source_json, reason, created_at)
  SELECT job_id, job_version, source_json, 'run', started_at FROM runs JOIN run_definitions ON run_id = id ORDER BY id;
  `,
  `
  CREATE TABLE test_cases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name_json TEXT NOT NULL,
    events INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    case_json TEXT NOT NULL
  ) STRICT;
  `,
  `
  -- A preset has no job.
  CREATE TABLE comparisons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id INTEGER REFERENCES jobs ON DELETE CASCADE,
    job_version INTEGER,
    format INTEGER NOT NULL,
    spec_json TEXT NOT NULL,
    state_json TEXT NOT NULL,
    result_json TEXT NOT NULL DEFAULT 'null'
  ) STRICT;
  CREATE INDEX comparisons_by_job ON comparisons (job_id);

  CREATE TABLE applied_settings (
    job_id INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    settings_json TEXT NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE flows (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    flow_json TEXT NOT NULL
  ) STRICT;
  `,
  `
  DROP TABLE samples;

  CREATE TABLE spans (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    to_at REAL NOT NULL,
    from_at REAL NOT NULL,
    slowest_batch INTEGER,
    span_json TEXT NOT NULL,
    PRIMARY KEY (run_id, to_at)
  ) STRICT;

  CREATE TABLE marks (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text_json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX marks_by_run ON marks (run_id, id);

  CREATE TABLE latest_figures (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    figures_json TEXT NOT NULL,
    counted_json TEXT NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE flink_runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    run_json TEXT NOT NULL,
    definition_json TEXT NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE instance_folders (
    job_id INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    folder_json TEXT NOT NULL
  ) STRICT;
  `,
];
