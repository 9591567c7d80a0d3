import fontUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { FONT_FAMILY, type CanvasColors } from "../../../common/palette.ts";
import { FONT_SIZE, textWidth } from "./text-width.ts";

export interface Picture {
  title: string;
  /** Lines under the title. */
  notes: string[];
  plot: SVGSVGElement;
  legend: { swatch: SVGSVGElement; label: string }[];
  colors: CanvasColors;
}

const MARGIN = 16;
const LINE_HEIGHT = 17;
const PNG_SCALE = 2;

function element(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** The page's own sizes and focus handling stay behind. */
function placed(svg: SVGSVGElement, x: number, y: number): SVGElement {
  const group = element("g", { transform: `translate(${x} ${y})` });
  group.append(...[...svg.children].map((child) => child.cloneNode(true)));
  return group;
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    if (lines.length > 0 && textWidth(`${lines.at(-1)} ${word}`) <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** A file must bring its font along, or its labels would change width. */
async function fontFace(): Promise<string> {
  const response = await fetch(fontUrl);
  if (!response.ok) throw new Error(`The font could not be loaded (${response.status}). Reload the page.`);
  const bytes = Array.from(new Uint8Array(await response.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const source = `url(data:font/woff2;base64,${btoa(bytes.join(""))})`;
  return `@font-face { font-family: "Inter Variable"; font-weight: 100 900; src: ${source}; }`;
}

/** A chart as a document of its own: title, notes, plot and legend, on the theme's background. */
export async function toSvg({ title, notes, plot, legend, colors }: Picture): Promise<Blob> {
  const { width, height } = plot.getBoundingClientRect();
  let y = MARGIN + 12;
  const parts = [element("text", { x: MARGIN, y, "font-size": 15, "font-weight": 600, fill: colors.text }, title)];
  for (const line of notes.flatMap((note) => wrap(note, width)))
    parts.push(element("text", { x: MARGIN, y: (y += LINE_HEIGHT), fill: colors.dimmed }, line));

  parts.push(placed(plot, MARGIN, y + 12));
  y += 12 + height;

  let x = Infinity;
  for (const { swatch, label } of legend) {
    const size = swatch.getBoundingClientRect();
    const itemWidth = size.width + 5 + textWidth(label);
    if (x + itemWidth > MARGIN + width) [x, y] = [MARGIN, y + LINE_HEIGHT];
    parts.push(placed(swatch, x, y - 4 - size.height / 2));
    parts.push(element("text", { x: x + size.width + 5, y, fill: colors.dimmed }, label));
    x += itemWidth + 14;
  }

  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(y + MARGIN) };
  const viewBox = `0 0 ${size.width} ${size.height}`;
  const svg = element("svg", { ...size, viewBox, "font-family": FONT_FAMILY, "font-size": FONT_SIZE });
  svg.append(element("title", {}, title), element("style", {}, await fontFace()));
  svg.append(element("rect", { ...size, fill: colors.background }), ...parts);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

export async function toPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
