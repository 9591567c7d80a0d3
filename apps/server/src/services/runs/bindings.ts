import type { Input, RunOptions } from "@millrace/engine";
import { sinkSpecSchema, sourceSpecSchema, withTopic, type SinkSpec } from "@millrace/shared";
import type { ZodType } from "zod";
import type { InputBinding, SinkBinding } from "../../api/binding-schemas.ts";
import type { RunSetup } from "../../api/setup-schemas.ts";
import type { Connection } from "../../api/types.ts";
import { notFound } from "../../catalog/not-found.ts";
import { secretOf, type UrlSecret } from "../connections/connection-secrets.ts";
import { badRequest } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";
import { checkSinkPaths } from "./sink-paths.ts";

interface Connected {
  kind: Connection["kind"];
  connectionId: number;
  topic?: string;
}

/** Puts uploads' paths and connections' secrets in place of their ids. Throws if one is missing or doesn't fit. */
export function resolveSetup(workspace: Workspace, setup: RunSetup): RunOptions {
  checkSinkPaths(setup, workspace.dir);
  const { params, database, slackMs, idleTimeoutMs, snapshotEveryMs, maxMemoryBytes, maxOperations } = setup;
  const inputs = Object.entries(setup.inputs).map(([name, input]) => [name, resolveInput(workspace, name, input)]);
  return {
    params,
    slackMs,
    idleTimeoutMs,
    snapshotEveryMs,
    maxMemoryBytes,
    maxOperations,
    inputs: Object.fromEntries(inputs) as Record<string, Input>,
    sinks: setup.sinks.map((sink) => resolveSink(workspace, sink)),
    archives: setup.archives?.map((archive) => ({ ...archive, folder: workspace.archives.folderOf(archive.name) })),
    ...(database?.kind === "connection"
      ? { databaseUrl: secretFor(workspace, "The database", { ...database, kind: "postgres" }).url }
      : { roundTripMs: database?.roundTripMs || undefined, roundTripJitterMs: database?.roundTripJitterMs }),
  };
}

export function uploadIdsOf({ inputs }: RunSetup): string[] {
  return [...new Set(Object.values(inputs).flatMap((input) => (input.kind === "upload" ? input.uploadId : [])))];
}

export function connectionIdsOf({ inputs, sinks, database }: RunSetup): number[] {
  const users = [...Object.values(inputs), ...sinks, database];
  return users.flatMap((user) => (user && "connectionId" in user ? user.connectionId : []));
}

function resolveInput(workspace: Workspace, name: string, input: InputBinding): Input {
  if (input.kind === "upload") {
    const { uploads } = workspace;
    const upload = uploads.find(input.uploadId) ?? notFound(`such upload for "${name}". Upload the file again`);
    return { kind: "file", path: uploads.pathOf(upload.id), label: upload.name, options: input.options };
  }
  if (input.kind === "archive") {
    const { archives } = workspace;
    const { name: label, fromTs, toTs } = input;
    if (!archives.names().includes(label)) notFound(`archive "${label}" for "${name}"`);
    return { kind: "archive", folder: archives.folderOf(label), label, fromTs, toTs };
  }
  if (!("connectionId" in input)) return input;
  return { ...specOf(workspace, `The input of "${name}"`, input, sourceSpecSchema), options: input.options };
}

function resolveSink(workspace: Workspace, sink: SinkBinding): SinkSpec {
  return sink.kind === "file" ? sink : specOf(workspace, `The sink of "${sink.output}"`, sink, sinkSpecSchema);
}

function specOf<Spec>(workspace: Workspace, user: string, binding: Connected, schema: ZodType<Spec>): Spec {
  const { url, headers } = secretFor(workspace, user, binding);
  const spec = { ...binding, url: binding.topic === undefined ? url : withTopic(url, binding.topic), headers };
  const checked = schema.safeParse(spec);
  return checked.success ? checked.data : badRequest(`${user}: ${checked.error.issues[0].message}`);
}

function secretFor({ connections }: Workspace, user: string, { kind, connectionId }: Connected): UrlSecret {
  const connection = connections.get(connectionId);
  const { name, address } = connection;
  if (address.kind !== kind) badRequest(`${user} needs a ${kind} connection, and "${name}" is for ${address.kind}`);
  return secretOf(connection);
}
