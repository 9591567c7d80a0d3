import { Button, Group, Modal, NativeSelect, Stack, Table, Text } from "@mantine/core";
import type { InferredSchema } from "@millrace/shared";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import type { Language, ReadOptions, Upload } from "millrace/router";
import { useState, type ReactElement } from "react";
import { useNavigate } from "react-router";
import { client, trpc } from "../../api/trpc.ts";
import { ErrorAlert, Loading } from "../../common/empty-state.tsx";
import { countOf, truncate } from "../../common/format.ts";
import { LANGUAGES } from "../../common/languages.ts";
import { editPath } from "../../common/paths.ts";
import { ReadOptionFields } from "../run-dialog/read-option-fields.tsx";

const EXAMPLES = 3;

function Columns({ schema: { columns, rows, timeColumn } }: { schema: InferredSchema }): ReactElement {
  const examples = (at: number): string[] => rows.slice(0, EXAMPLES).map((row) => truncate(row[at] ?? "null", 32));
  return (
    <div className="panel" style={{ maxHeight: 320, overflowY: "auto" }}>
      <Table stickyHeader layout="fixed" aria-label="Columns">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="24%">Column</Table.Th>
            <Table.Th w="24%">Type</Table.Th>
            <Table.Th>First values</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {columns.map(({ name, type, note }, at) => (
            <Table.Tr key={name} style={{ verticalAlign: "baseline", overflowWrap: "anywhere" }}>
              <Table.Td fw={500}>{name}</Table.Td>
              <Table.Td>{name === timeColumn ? `${type}, event time` : type}</Table.Td>
              <Table.Td>
                {examples(at).join(" · ")}
                {note && (
                  <Text inherit c="dimmed">
                    {note}
                  </Text>
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

/** Shows what an uploaded file holds, and makes a job that reads it. */
export function FileJobDialog({ upload, onClose }: { upload: Upload; onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const [options, setOptions] = useState<ReadOptions>({});
  const [language, setLanguage] = useState<Language>("typescript");
  const inference = useQuery(
    trpc.uploads.infer.queryOptions({ id: upload.id, options }, { placeholderData: keepPreviousData }),
  );
  const schema = inference.data;
  const creation = useMutation({
    async mutationFn({ stream, starters, options: settled }: InferredSchema) {
      const job = await client.jobs.create.mutate({ language, source: starters[language] });
      // The run dialog starts from the last run's choices, so it will know the file too.
      await client.runs.start.mutate({
        jobId: job.id,
        inputs: { [stream]: { kind: "upload", uploadId: upload.id, options: settled } },
      });
      await navigate(editPath(job.id));
    },
  });
  const isReady = schema?.ambiguities.length === 0 && !inference.isPlaceholderData;
  return (
    <Modal opened onClose={onClose} title={`New job from ${upload.name}`} size={740} closeOnClickOutside={false}>
      <Stack gap="sm">
        {inference.isPending && <Loading />}
        <ErrorAlert title="The file can't be read" error={inference.error} />
        {schema && (
          <>
            <Text size="xs" c="dimmed">
              From {schema.isWholeFile ? "its" : "the first"} {countOf(schema.records, "record")}
              {schema.rejected > 0 && `, of which ${schema.rejected} would be rejected`}. {schema.notes.join(" ")}
            </Text>
            <Columns schema={schema} />
            {schema.ambiguities.map(({ column, value, line, option }) => (
              <Text key={`${column} ${option}`} size="xs" c="orange" role="alert">
                {value} in {column}, line {line}, can be read in more than one way. Choose the{" "}
                {option === "dateOrder" ? "date order" : "decimal mark"}.
              </Text>
            ))}
          </>
        )}
        <ReadOptionFields values={options} onChange={setOptions} />
        <ErrorAlert title="The job was not created" error={creation.error} />
        <Group gap="xs" className="dialog-actions">
          <NativeSelect
            mr="auto"
            aria-label="Language"
            data={Object.entries(LANGUAGES).map(([value, { label }]) => ({ value, label }))}
            value={language}
            onChange={({ target }) => setLanguage(target.value as Language)}
          />
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button disabled={!isReady} loading={creation.isPending} onClick={() => schema && creation.mutate(schema)}>
            Create and run
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
