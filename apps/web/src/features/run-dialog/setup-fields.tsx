import { Button, SimpleGrid } from "@mantine/core";
import type { JobDescription } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { Connection, Upload } from "millrace/router";
import type { Dispatch, ReactElement, SetStateAction } from "react";
import { trpc } from "../../api/trpc.ts";
import { ExecutionFields } from "../runs/execution-fields.tsx";
import { traitsOf } from "../runs/job-traits.ts";
import { ArchiveList } from "./archive-list.tsx";
import { DatabaseFields } from "./database-fields.tsx";
import { streamChoices, tableChoices } from "./input-choices.ts";
import { InputFields } from "./input-fields.tsx";
import { ParameterFields } from "./parameter-fields.tsx";
import { withLivePace, type RunForm } from "./run-form.ts";
import { Section } from "./section.tsx";
import { SinkList } from "./sink-list.tsx";
import { StateFields } from "./state-fields.tsx";

interface SetupFieldsProps {
  description: JobDescription;
  uploads: Upload[];
  connections: Connection[];
  isContinued: boolean;
  /** Leaves out all but inputs and sinks. */
  isOnFlink?: boolean;
  form: RunForm;
  setForm: Dispatch<SetStateAction<RunForm>>;
  onNewConnection: (use: "database" | "any") => void;
}

export function SetupFields({
  description,
  uploads,
  connections,
  isContinued,
  isOnFlink,
  form,
  setForm,
  onNewConnection,
}: SetupFieldsProps): ReactElement {
  const { params, streams, tables, outputs } = description;
  const { data: archives = [] } = useQuery(trpc.archives.list.queryOptions());
  const traits = traitsOf(description);
  const change = (changes: Partial<RunForm>): void => setForm((current) => ({ ...current, ...changes }));
  const paced = !isOnFlink && withLivePace(form, streams);
  const inputs = [
    ...streams.map(({ name, columns, generators }) => {
      return {
        kind: "Stream" as const,
        name,
        columns,
        generators,
        choices: streamChoices(generators, uploads, connections, archives),
      };
    }),
    ...tables.map(({ name, key, columns }) => {
      return {
        kind: "Table" as const,
        name,
        columns: [...key, ...columns],
        generators: [],
        choices: tableChoices(uploads),
      };
    }),
  ];
  return (
    <>
      {params.length > 0 && (
        <Section title="Parameters">
          <SimpleGrid cols={4} spacing="xs">
            <ParameterFields
              parameters={params}
              values={form.params}
              onChange={(values) => change({ params: values })}
            />
          </SimpleGrid>
        </Section>
      )}
      <Section
        title="Input"
        aside={
          paced && (
            <Button
              variant="default"
              size="compact-xs"
              title="Sets each generator's rate and number of events"
              onClick={() => change({ inputs: paced })}
            >
              Pace for an hour
            </Button>
          )
        }
      >
        {inputs.map((input) => (
          <InputFields
            key={input.name}
            {...input}
            canPace={!isOnFlink}
            value={form.inputs[input.name]}
            onChange={(value) =>
              setForm((current) => ({ ...current, inputs: { ...current.inputs, [input.name]: value } }))
            }
          />
        ))}
      </Section>
      <Section title="Sinks">
        <SinkList
          outputs={outputs.map(({ name }) => name)}
          connections={connections}
          sinks={form.sinks}
          onChange={(sinks) => change({ sinks })}
          onNewConnection={() => onNewConnection("any")}
        />
      </Section>
      {!isOnFlink && (
        <>
          <Section title="Archives">
            <ArchiveList
              description={description}
              archives={form.archives}
              onChange={(archives) => change({ archives })}
            />
          </Section>
          {traits.invokes && (
            <Section title="Database">
              <DatabaseFields
                connections={connections}
                value={form.database}
                onChange={(database) => change({ database })}
                onNewConnection={() => onNewConnection("database")}
              />
            </Section>
          )}
          <Section title="Execution">
            <ExecutionFields
              traits={traits}
              columns={4}
              value={form.execution}
              onChange={(execution) => change({ execution })}
            />
          </Section>
          <Section title="Time and storage">
            <StateFields form={form} isContinued={isContinued} onChange={change} />
          </Section>
        </>
      )}
    </>
  );
}
