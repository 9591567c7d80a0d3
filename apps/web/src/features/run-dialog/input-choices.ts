import type { GeneratorDescription } from "@millrace/shared";
import type { Connection, Upload } from "millrace/router";
import { formatBytes, formatDateTime } from "../../common/format.ts";
import { connectionLabel } from "../connections/connection-kinds.ts";
import { generatorForm, type InputForm } from "./run-form.ts";

export interface InputChoice {
  value: string;
  label: string;
  /** What the form becomes when it is chosen. */
  form: InputForm;
}

export function choiceOf(form: InputForm): string {
  if (form.kind === "generator") return `generator:${form.name}`;
  if (form.kind === "upload") return `upload:${form.uploadId}`;
  if (form.kind === "archive") return `archive:${form.name}`;
  return "connectionId" in form ? `connection:${form.connectionId}` : form.kind;
}

function choice(label: string, form: InputForm): InputChoice {
  return { value: choiceOf(form), label, form };
}

function fileChoices(uploads: Upload[]): InputChoice[] {
  return uploads.map(({ id, name, sizeBytes, createdAt }) =>
    choice(`File: ${name} (${formatBytes(sizeBytes)}, ${formatDateTime(createdAt)})`, { kind: "upload", uploadId: id }),
  );
}

export function tableChoices(uploads: Upload[]): InputChoice[] {
  return [choice("No file", { kind: "none" }), ...fileChoices(uploads)];
}

export function streamChoices(
  generators: GeneratorDescription[],
  uploads: Upload[],
  connections: Connection[],
  archives: { name: string }[],
): InputChoice[] {
  return [
    choice("No events", { kind: "none" }),
    ...generators.map(({ name }) =>
      choice(generators.length === 1 ? "Generator" : `Generator: ${name}`, generatorForm(name)),
    ),
    choice("HTTP posts", { kind: "http" }),
    choice("A file on the server, followed as it grows", { kind: "follow", path: "" }),
    ...connections.flatMap((connection) => {
      const { id, kind } = connection;
      if (kind === "postgres" || kind === "webhook") return [];
      return choice(connectionLabel(connection), { kind, connectionId: id, topic: "" });
    }),
    ...archives.map(({ name }) => choice(`Archive: ${name}`, { kind: "archive", name })),
    ...fileChoices(uploads),
  ];
}
