import { FONT_FAMILY } from "../../../common/palette.ts";

export const FONT_SIZE = 11.5;

let context: CanvasRenderingContext2D | undefined;

export function textWidth(text: string): number {
  context ??= document.createElement("canvas").getContext("2d")!;
  context.font = `500 ${FONT_SIZE}px ${FONT_FAMILY}`;
  return context.measureText(text).width;
}

export function widest(texts: string[]): number {
  return Math.ceil(Math.max(0, ...texts.map((text) => textWidth(text))));
}
