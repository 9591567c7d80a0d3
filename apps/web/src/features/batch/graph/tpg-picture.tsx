import type { GraphPart, PartVertex } from "@millrace/shared";
import { useEffect, useId, useMemo, type KeyboardEvent, type ReactElement } from "react";
import { countOf, truncate, unquote } from "../../../common/format.ts";
import { DASH_PATTERNS } from "../../../common/legend.tsx";
import { DEPENDENCIES } from "../../../common/palette.ts";
import { transactionNumber } from "../names.ts";
import { geometryOf, type Geometry } from "./tpg-geometry.ts";
import { usePartNavigation } from "./use-part.ts";
import { useVertexMarks, type Look } from "./vertex-mark.tsx";
import { revealInFrame, ZoomFrame } from "./zoom-frame.tsx";
import "../batch.css";

const MAX_LABEL_LENGTH = 15;

interface TpgPictureProps {
  part: GraphPart;
  lookOf: (vertex: PartVertex) => Look;
  selected: number | null;
  /** These get a halo, and the first is kept in view. */
  highlighted?: readonly number[];
}

function Edges({ geometry }: { geometry: Geometry }): ReactElement {
  const prefix = useId();
  return (
    <g aria-hidden fill="none">
      {DEPENDENCIES.map(({ kind, color, line }) => (
        <g key={kind} stroke={color} strokeWidth={kind === "ld" ? 1.5 : 2}>
          <marker
            id={prefix + kind}
            viewBox="0 0 8 8"
            refX={6}
            refY={4}
            markerWidth={4.5}
            markerHeight={4.5}
            orient="auto"
          >
            <path d="M0 0L8 4L0 8Z" fill={color} stroke="none" />
          </marker>
          {geometry.edges
            .filter((edge) => edge.kind === kind)
            .map(({ path }, at) => (
              <path
                key={at}
                d={path}
                data-edge={kind}
                strokeDasharray={DASH_PATTERNS[line]}
                markerEnd={kind === "ld" ? undefined : `url(#${prefix}${kind})`}
              />
            ))}
        </g>
      ))}
    </g>
  );
}

/** A part of the S-TPG. To the keyboard it is a list of its operations, in serial order. */
export function TpgPicture({ part, lookOf, selected, highlighted = [] }: TpgPictureProps): ReactElement {
  const { view, adjust } = usePartNavigation();
  const marks = useVertexMarks();
  const prefix = useId();
  const geometry = useMemo(() => geometryOf(part), [part]);
  const edges = useMemo(() => <Edges geometry={geometry} />, [geometry]);
  const { width, height, points } = geometry;
  const inView =
    highlighted.find((id) => points.has(id)) ?? selected ?? part.vertices.find(({ isFollowed }) => isFollowed)?.id;
  useEffect(() => revealInFrame(document.getElementById(`${prefix}${inView}`)), [prefix, inView, geometry]);

  const expand = (id: number): void => adjust({ expanded: [...new Set([...view.expanded, id])], selected: id });
  function onKeyDown(event: KeyboardEvent): void {
    const at = part.vertices.findIndex(({ id }) => id === selected);
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step !== 0) adjust({ selected: part.vertices[Math.max(0, Math.min(at + step, part.vertices.length - 1))].id });
    else if (event.key === "Enter" && selected !== null) expand(selected);
    else if (event.key === "Escape") adjust({ selected: null });
    else return;
    event.preventDefault();
  }

  return (
    <ZoomFrame width={width} height={height}>
      {(scale) => (
        <svg
          className="tpg"
          viewBox={`0 0 ${width} ${height}`}
          width={Math.max(0, width * scale)}
          height={Math.max(0, height * scale)}
          role="listbox"
          tabIndex={0}
          aria-label={`S-TPG with ${countOf(part.vertices.length, "operation")} and ${countOf(part.edges.length, "edge")}`}
          aria-activedescendant={selected !== null && points.has(selected) ? `${prefix}${selected}` : undefined}
          onKeyDown={onKeyDown}
        >
          {edges}
          {part.vertices.map((vertex) => {
            const { id, label, key, transaction, hiddenNeighbours } = vertex;
            const [{ x, y }, look] = [points.get(id)!, lookOf(vertex)];
            const name = `${label}${key === null ? "" : ` ${unquote(key)}`}, ${transactionNumber(transaction)}`;
            return (
              <g
                key={id}
                id={`${prefix}${id}`}
                role="option"
                aria-selected={id === selected}
                data-highlighted={highlighted.includes(id) || undefined}
                transform={`translate(${x} ${y})`}
                onClick={() => adjust({ selected: id })}
                onDoubleClick={() => expand(id)}
              >
                <title>{`${name}, ${look}`}</title>
                <circle className="halo" r={18} />
                {marks[look]}
                <text className="aside" x={-13} y={-13} textAnchor="end">
                  {transactionNumber(transaction)}
                </text>
                {hiddenNeighbours > 0 && (
                  <text className="aside more" x={13} y={-13} textAnchor="start">
                    +{hiddenNeighbours}
                  </text>
                )}
                <text y={28}>{truncate(label, MAX_LABEL_LENGTH)}</text>
                {key !== null && (
                  <text className="key" y={42}>
                    {truncate(unquote(key), MAX_LABEL_LENGTH)}
                  </text>
                )}
              </g>
            );
          })}
        </svg>
      )}
    </ZoomFrame>
  );
}
