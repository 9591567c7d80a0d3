import { Alert, Button, Group, SegmentedControl, Stack, Table, Text, TextInput, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ProducerToken } from "millrace/router";
import { useState, type ReactElement } from "react";
import { client, trpc } from "../../api/trpc.ts";
import { ConfirmDelete } from "../../common/confirm-delete.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { formatDateTime } from "../../common/format.ts";
import { CopyBlock } from "./copy-block.tsx";

export type NewToken = ProducerToken & { secret: string };

const SCOPES: Record<ProducerToken["scope"], string> = { ingest: "Post events", read: "Read tables" };

interface TokenPanelProps {
  jobId: number;
  /** Those that were made on this page, oldest first. */
  created: NewToken[];
  onChange: (update: (created: NewToken[]) => NewToken[]) => void;
}

export function TokenPanel({ jobId, created, onChange }: TokenPanelProps): ReactElement {
  const { data: tokens = [], error, refetch } = useQuery(trpc.tokens.list.queryOptions({ jobId }));
  const [label, setLabel] = useState("");
  const [scope, setScope] = useState<ProducerToken["scope"]>("ingest");
  const creation = useMutation({
    mutationFn: () => client.tokens.create.mutate({ jobId, label, scope }),
    async onSuccess(token) {
      onChange((others) => [...others, token]);
      setLabel("");
      await refetch();
    },
  });
  const revoke = async (id: number): Promise<void> => {
    await client.tokens.revoke.mutate({ id });
    onChange((all) => all.filter((token) => token.id !== id));
    await refetch();
  };
  const newest = created.at(-1);

  return (
    <Stack className="panel" p="md" gap="sm">
      <Title order={2} fz="md">
        Tokens
      </Title>
      <Text size="sm" c="dimmed">
        A token lets a program either post to this job's streams or read its tables, and nothing else.
      </Text>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          creation.mutate();
        }}
      >
        <Group gap="xs">
          <TextInput
            aria-label="Label"
            placeholder="Who will use it"
            flex={1}
            maxLength={100}
            value={label}
            onChange={(event) => setLabel(event.currentTarget.value)}
          />
          <SegmentedControl
            aria-label="What it can do"
            value={scope}
            onChange={(value) => setScope(value as ProducerToken["scope"])}
            data={Object.entries(SCOPES).map(([value, label]) => ({ value, label }))}
          />
          <Button type="submit" disabled={label.trim() === ""} loading={creation.isPending}>
            Create token
          </Button>
        </Group>
      </form>
      <ErrorAlert title="The token was not created" error={creation.error} />
      <ErrorAlert title="The tokens could not be loaded" error={error} />
      {newest && (
        <Alert color="teal" p="sm">
          <CopyBlock title={`The token for ${newest.label} is shown only this once`} text={newest.secret} />
        </Alert>
      )}
      {tokens.length > 0 && (
        <Table aria-label="Tokens">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Label</Table.Th>
              <Table.Th>Can</Table.Th>
              <Table.Th>Ends in</Table.Th>
              <Table.Th className="numeric">Created</Table.Th>
              <Table.Td w={48} />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {tokens.map((token) => (
              <Table.Tr key={token.id}>
                <Table.Td style={{ overflowWrap: "anywhere" }}>{token.label}</Table.Td>
                <Table.Td>{SCOPES[token.scope]}</Table.Td>
                <Table.Td ff="monospace">{token.hint}</Table.Td>
                <Table.Td className="numeric" c="dimmed">
                  {formatDateTime(token.createdAt)}
                </Table.Td>
                <Table.Td>
                  <ConfirmDelete
                    verb="Revoke"
                    name={token.label}
                    consequence="Every request with this token will be refused from now on."
                    onDelete={() => revoke(token.id)}
                  />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Stack>
  );
}
