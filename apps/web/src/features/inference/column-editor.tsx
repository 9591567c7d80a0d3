import { Checkbox, NativeSelect, Table, Text, TextInput } from "@mantine/core";
import type { ColumnCorrection, InferredColumn, InferredSchema } from "@millrace/shared";
import type { ReactElement } from "react";
import { truncate } from "../../common/format.ts";

const EXAMPLES = 3;
const TYPES = ["text", "int", "bigint", "float", "timestamp", "bool", "json"];
const DECIMALS = [0, 1, 2, 3, 4, 6, 9].map((scale) => `decimal(18, ${scale})`);

export function typeOf({ type }: InferredColumn, change: ColumnCorrection | undefined): string {
  return change?.type ?? type.replace(/\?$/, "");
}

interface ColumnRowProps {
  column: InferredColumn;
  examples: (string | null)[];
  isTime: boolean;
  change: ColumnCorrection | undefined;
  onChange: (change: ColumnCorrection) => void;
}

function ColumnRow({ column, examples, isTime, change, onChange }: ColumnRowProps): ReactElement {
  const { name, note } = column;
  const set = (changes: Partial<ColumnCorrection>): void => onChange({ column: name, ...change, ...changes });
  const type = typeOf(column, change);
  const isLeftOut = change?.isLeftOut ?? false;
  return (
    <Table.Tr>
      <Table.Td>
        <Checkbox
          size="xs"
          aria-label={`Keep ${name}`}
          checked={!isLeftOut}
          onChange={({ target }) => set({ isLeftOut: !target.checked })}
        />
      </Table.Td>
      <Table.Td>
        <TextInput
          aria-label={`Name of ${name}`}
          placeholder={name}
          disabled={isLeftOut}
          value={change?.name ?? name}
          onChange={({ target }) => set({ name: target.value })}
        />
      </Table.Td>
      <Table.Td>
        <NativeSelect
          aria-label={`Type of ${name}`}
          disabled={isLeftOut}
          data={[...new Set([...TYPES, ...DECIMALS, type])]}
          value={type}
          onChange={({ target }) => set({ type: target.value })}
        />
      </Table.Td>
      <Table.Td>
        <Checkbox
          size="xs"
          aria-label={`${name} may be null`}
          disabled={isLeftOut || isTime}
          checked={!isTime && (change?.isNullable ?? column.type.endsWith("?"))}
          onChange={({ target }) => set({ isNullable: target.checked })}
        />
      </Table.Td>
      <Table.Td>
        <Text inherit truncate>
          {examples.map((text) => truncate(text ?? "null", 32)).join(" · ")}
        </Text>
        {note && change?.type === undefined && (
          <Text inherit c="dimmed" style={{ overflowWrap: "anywhere" }}>
            {note}
          </Text>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

interface ColumnEditorProps {
  schema: InferredSchema;
  changes: ColumnCorrection[];
  onChange: (change: ColumnCorrection) => void;
}

export function ColumnEditor({ schema, changes, onChange }: ColumnEditorProps): ReactElement {
  return (
    <div className="panel" style={{ maxHeight: "34dvh", overflowY: "auto", display: "block" }}>
      <Table stickyHeader layout="fixed" aria-label="Columns" verticalSpacing={3} horizontalSpacing={8}>
        <Table.Thead>
          <Table.Tr h={28}>
            <Table.Th w={48}>Keep</Table.Th>
            <Table.Th w={190}>Name</Table.Th>
            <Table.Th w={150}>Type</Table.Th>
            <Table.Th w={70}>Nullable</Table.Th>
            <Table.Th>In the file</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {schema.columns.map((column, at) => (
            <ColumnRow
              key={column.name}
              column={column}
              examples={schema.rows.slice(0, EXAMPLES).map((row) => row[at])}
              isTime={column.name === schema.timeColumn}
              change={changes.find((change) => change.column === column.name)}
              onChange={onChange}
            />
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
