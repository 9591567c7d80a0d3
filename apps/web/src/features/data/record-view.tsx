import { Fragment, type ReactElement } from "react";
import { truncate, unquote } from "../../common/format.ts";
import { membersOf } from "./record-fields.ts";

const MAX_INLINE_LENGTH = 120;

function shown(value: string): string {
  return value === '""' ? value : unquote(value);
}

/** An event or a row, given as JSON text, in the run of a line. Null stands for no row. */
export function RecordLine({ json }: { json: string | null }): ReactElement {
  if (json === null) return <i className="quiet">no row</i>;
  return (
    <span className="record">
      {membersOf(json)?.map(([name, value]) => (
        <span key={name}>
          <span className="quiet">{name}</span> {truncate(shown(value), MAX_INLINE_LENGTH)}{" "}
        </span>
      )) ?? truncate(json, 4 * MAX_INLINE_LENGTH)}
    </span>
  );
}

/** The same in full, a field on each line. */
export function RecordList({ json }: { json: string }): ReactElement {
  return (
    <dl className="record-list">
      {(membersOf(json) ?? [["text", JSON.stringify(json)]]).map(([name, value]) => (
        <Fragment key={name}>
          <dt className="quiet">{name}</dt>
          <dd>{shown(value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
