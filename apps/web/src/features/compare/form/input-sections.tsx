import { Checkbox, SimpleGrid } from "@mantine/core";
import type { JobDescription } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { Connection, Upload } from "millrace/router";
import { useState, type ReactElement } from "react";
import { trpc } from "../../../api/trpc.ts";
import { ConnectionDialog } from "../../connections/connection-dialog.tsx";
import { DatabaseFields } from "../../run-dialog/database-fields.tsx";
import { streamChoices, tableChoices } from "../../run-dialog/input-choices.ts";
import { InputFields } from "../../run-dialog/input-fields.tsx";
import { ParameterFields } from "../../run-dialog/parameter-fields.tsx";
import type { DatabaseForm, InputForm } from "../../run-dialog/run-form.ts";
import { Section } from "../../run-dialog/section.tsx";
import { traitsOf } from "../../runs/job-traits.ts";
import { isRepeatable, type CompareForm } from "./compare-form.ts";

interface InputSectionsProps {
  description: JobDescription;
  uploads: Upload[];
  connections: Connection[];
  form: CompareForm;
  update: (change: (form: CompareForm) => CompareForm) => void;
}

/** What every variant is given: parameters, input and a database. */
export function InputSections({ description, uploads, connections, form, update }: InputSectionsProps): ReactElement {
  const { data: archives = [] } = useQuery(trpc.archives.list.queryOptions());
  const [isAddingConnection, setAddingConnection] = useState(false);
  const { params, streams, tables } = description;
  const connection = connections.find(({ id }) => id === form.run.database.connectionId);

  const bound = (name: string): { name: string; value: InputForm; onChange: (value: InputForm) => void } => ({
    name,
    value: form.run.inputs[name],
    onChange: (value) =>
      update((now) => ({ ...now, run: { ...now.run, inputs: { ...now.run.inputs, [name]: value } } })),
  });
  // A yes to one database is not a yes to another.
  const setDatabase = (database: DatabaseForm): void =>
    update((now) => ({ ...now, run: { ...now.run, database }, allowWrites: false }));

  return (
    <>
      <Section title="Input">
        {streams.map(({ name, columns, generators }) => (
          <InputFields
            key={name}
            kind="Stream"
            columns={columns}
            generators={generators}
            choices={streamChoices(generators, uploads, [], archives).filter((choice) => isRepeatable(choice.form))}
            {...bound(name)}
          />
        ))}
        {tables.map(({ name, key, columns }) => (
          <InputFields
            key={name}
            kind="Table"
            columns={[...key, ...columns]}
            generators={[]}
            choices={tableChoices(uploads)}
            {...bound(name)}
          />
        ))}
      </Section>
      {params.length > 0 && (
        <Section title="Parameters">
          <SimpleGrid cols={4} spacing="xs">
            <ParameterFields
              parameters={params}
              values={form.run.params}
              onChange={(values) => update((now) => ({ ...now, run: { ...now.run, params: values } }))}
            />
          </SimpleGrid>
        </Section>
      )}
      {traitsOf(description).invokes && (
        <Section title="Database">
          <DatabaseFields
            connections={connections}
            value={form.run.database}
            onChange={setDatabase}
            onNewConnection={() => setAddingConnection(true)}
          />
          {connection && (
            <Checkbox
              size="xs"
              mt={4}
              label={`Yes, the job may write to ${connection.name}`}
              description="Every run repeats its writes, and they are not undone. Without this, only a job that just reads can be compared."
              checked={form.allowWrites}
              onChange={({ target: { checked } }) => update((now) => ({ ...now, allowWrites: checked }))}
            />
          )}
        </Section>
      )}
      {isAddingConnection && (
        <ConnectionDialog
          connection={null}
          onlyPostgres
          onSaved={({ id }) => setDatabase({ ...form.run.database, connectionId: id })}
          onClose={() => setAddingConnection(false)}
        />
      )}
    </>
  );
}
