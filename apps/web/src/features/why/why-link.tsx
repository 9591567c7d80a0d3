import { Anchor } from "@mantine/core";
import type { WhySubject } from "millrace/router";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { runPath } from "../../common/paths.ts";

interface WhyLinkProps {
  run: { jobId: number; number: number };
  about: WhySubject;
}

function whyPath(run: WhyLinkProps["run"], about: WhySubject): string {
  const given = Object.entries(about).filter(([, value]) => value !== null && value !== undefined);
  return `${runPath(run)}/why?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** The reverse of `whyPath`. Null if the address names nothing. */
export function subjectOf(query: URLSearchParams): WhySubject | null {
  const [table, key, id] = ["table", "key", "id"].map((name) => query.get(name));
  const [batch, index, ts] = ["batch", "index", "ts"].map((name) => Number(query.get(name) ?? NaN));
  if (table !== null && key !== null) return { table, key };
  if (id !== null && Number.isFinite(ts)) return { id, ts, batch: batch > 0 ? batch : null };
  return batch > 0 && index >= 0 ? { batch, index } : null;
}

export function WhyLink({ run, about }: WhyLinkProps): ReactElement {
  return (
    <Anchor component={Link} to={whyPath(run, about)} inherit fw={500} style={{ whiteSpace: "nowrap" }}>
      Why?
    </Anchor>
  );
}
