import { Box, Code, Stack, Text, TextInput, Title } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import type { Language } from "millrace/router";
import { useState, type ReactElement } from "react";
import JOB_API from "virtual:job-api";
import { EmptyState } from "../../../common/empty-state.tsx";
import { CQL_REFERENCE, searchReference, type ReferenceEntry } from "./entries.ts";

const ENTRIES: Record<Language, readonly ReferenceEntry[]> = {
  // Its streams and tables are declared in TypeScript.
  typescript: [...JOB_API, ...CQL_REFERENCE.filter(({ group }) => group !== "CQL statements")],
  cql: CQL_REFERENCE,
};

function Entry({ entry, isOpen }: { entry: ReferenceEntry; isOpen: boolean }): ReactElement {
  const { name, signature, description, example } = entry;
  const [isShown, setShown] = useState(isOpen);
  return (
    <details className="reference-entry" open={isShown} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>
        <Text span inherit ff="monospace" fw={600} mr={4}>
          {name}
        </Text>{" "}
        {!isShown && (
          <Text span inherit c="dimmed">
            {description.replaceAll("`", "")}
          </Text>
        )}
      </summary>
      {isShown && (
        <Stack gap={6} px="sm" pb="xs">
          <Text size="xs" style={{ whiteSpace: "pre-line" }}>
            {description.split("`").map((text, at) =>
              at % 2 === 0 ? (
                text
              ) : (
                <Code key={at} fz={11}>
                  {text}
                </Code>
              ),
            )}
          </Text>
          <pre>{signature}</pre>
          {example && <pre>{example}</pre>}
        </Stack>
      )}
    </details>
  );
}

/** The job API and CQL, by group, or by how well they match a search. */
export function ReferenceTab({ language }: { language: Language }): ReactElement {
  const [search, setSearch] = useState("");
  const isSearching = search.trim() !== "";
  const found = searchReference(ENTRIES[language], search);
  const groups = Map.groupBy(found, ({ group }) => (isSearching ? "Matches" : group));
  return (
    <>
      <TextInput
        type="search"
        aria-label="Search the reference"
        placeholder={language === "cql" ? "Search windows and functions" : "Search the job API and CQL"}
        leftSection={<IconSearch size={14} />}
        m="xs"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Box key={search} component="section" aria-label="API reference" className="scroll-area" pb="xs">
        {[...groups].map(([group, entries]) => (
          <div key={group}>
            <Title order={3} fz="xs" c="dimmed" px="sm" pt={6} pb={2}>
              {group}
            </Title>
            {entries.map((entry, at) => (
              <Entry key={entry.name} entry={entry} isOpen={isSearching && at === 0} />
            ))}
          </div>
        ))}
        {found.length === 0 && <EmptyState title="Nothing matches">Try fewer words, or a part of a name.</EmptyState>}
      </Box>
    </>
  );
}
