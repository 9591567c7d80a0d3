import { Group, Pagination, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router";
import { formatCount } from "./format.ts";

/** The offset of the page that the URL names. */
export function usePageOffset(pageSize: number): number {
  const page = Number(useSearchParams()[0].get("page"));
  return Number.isSafeInteger(page) && page > 1 ? (page - 1) * pageSize : 0;
}

interface PagerProps {
  pageSize: number;
  /** How many can be paged through, of `total`. */
  kept: number;
  total: number;
  /** Says where the rest are, if some weren't kept. */
  rest: string;
}

export function Pager({ pageSize, kept, total, rest }: PagerProps): ReactElement {
  const [query, setQuery] = useSearchParams();
  const offset = usePageOffset(pageSize);
  const range = offset < kept ? `${formatCount(offset + 1)}–${formatCount(Math.min(kept, offset + pageSize))}` : "None";

  function open(page: number): void {
    setQuery({ ...Object.fromEntries(query), page: String(page) }, { replace: true, preventScrollReset: true });
  }

  return (
    <Group justify="space-between" px="sm" py={8} mt="auto" style={{ borderTop: "1px solid var(--line-color)" }}>
      <Text size="xs" c="dimmed">
        {range} of {formatCount(kept)}
        {total > kept && ` kept, of ${formatCount(total)} in all. ${rest}`}
      </Text>
      <Pagination
        size="sm"
        hideWithOnePage
        total={Math.ceil(kept / pageSize)}
        value={offset / pageSize + 1}
        onChange={open}
        getControlProps={(control) => ({ "aria-label": `${control} page` })}
      />
    </Group>
  );
}
