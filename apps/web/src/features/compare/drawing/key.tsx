import type { ReactElement } from "react";

/** A legend's picture of a mark, 18 wide and 12 high. */
export function Key({ path, fill = "none", stroke }: { path: string; fill?: string; stroke?: string }): ReactElement {
  return (
    <svg width={18} height={12} aria-hidden style={{ flex: "none" }}>
      <path d={path} fill={fill} stroke={stroke} />
    </svg>
  );
}
