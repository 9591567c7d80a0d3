import type { TopologyNode } from "@millrace/shared";
import { memo, type ReactElement } from "react";
import type { Place } from "./layout.ts";
import { isQueryOperator } from "./plan-parts.ts";

const LETTER_PX = 7.6;
const NOTE_LETTER_PX = 6;
const LINE_PX = 15;
const PADDING_PX = 18;
const LIVE_WIDTH_PX = 168;

/** What a running node shows, as text, so that it is drawn again only when that changes. */
export interface Caption {
  rate?: string;
  time?: string;
  levels?: string;
  /** From 0 to 100. */
  queuePercent?: number;
  /** Such as "Bottleneck". It marks the node. */
  alarm?: string;
}

/** A query operator's label is a piece of CQL, which says its kind. */
export function noteOf(node: TopologyNode): string {
  return isQueryOperator(node) || node.label === node.kind ? "" : node.kind;
}

/** A generous guess, since the layout comes before the text is drawn. */
function widthFor(label: string, note: string): number {
  return Math.ceil(PADDING_PX + label.length * LETTER_PX + (note ? note.length * NOTE_LETTER_PX + 10 : 0));
}

export function sizeOf(node: TopologyNode, isLive: boolean): Pick<Place, "width" | "height"> {
  const wanted = widthFor(node.label, noteOf(node));
  const width = isLive ? LIVE_WIDTH_PX : Math.min(200, Math.max(84, wanted));
  const figureLines = !isLive || node.kind === "reply" ? 0 : 2;
  return { width, height: 14 + LINE_PX * ((wanted > width ? 2 : 1) + figureLines) };
}

interface NodeBoxProps extends Caption, Pick<TopologyNode, "kind" | "label"> {
  place: Place;
  note: string;
  /** How many other queries it works for. */
  sharers: number;
  isChosen: boolean;
  isTabStop: boolean;
}

export const NodeBox = memo(function NodeBox(props: NodeBoxProps): ReactElement {
  const { place, kind, label, note, sharers, isChosen, isTabStop, rate, time, levels, queuePercent, alarm } = props;
  const { id, x, y, width, height } = place;
  return (
    <button
      type="button"
      className="topology-node"
      title={label}
      data-node={id}
      data-kind={kind}
      data-alarm={alarm}
      aria-pressed={isChosen}
      tabIndex={isTabStop ? 0 : -1}
      style={{ left: x - width / 2, top: y - height / 2, width, height }}
    >
      <span className="topology-name">
        <b style={{ WebkitLineClamp: widthFor(label, note) > width ? 2 : 1 }}>{label}</b>{" "}
        {note && <small>{note}</small>}
      </span>{" "}
      {rate !== undefined && (
        <>
          <span className="topology-figures">
            <span>{rate}</span> <small>{time}</small>
          </span>{" "}
          <small className="topology-figures">{levels}</small>{" "}
        </>
      )}
      {queuePercent ? <span className="topology-queue" style={{ width: `${queuePercent}%` }} /> : null}
      {sharers > 0 && <span className="topology-shared">shared by {sharers + 1} </span>}
      {alarm && <span className="topology-alarm">{alarm}</span>}
    </button>
  );
});
