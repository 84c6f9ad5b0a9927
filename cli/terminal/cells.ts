import stringWidth from "string-width";
import { paint, type Style, safe, wrap } from "./text.ts";

/** Safe text, and how many of the terminal's cells it takes. */
export interface Measured {
  text: string;
  width: number;
  style?: Style;
}

export const EMPTY: Measured = { text: "", width: 0 };

/** Printable and one cell wide each. Measuring other text takes far longer. */
const NARROW = /^[ -~·À-ɏ…→]*$/;

export function measure(raw: string, style?: Style): Measured {
  if (NARROW.test(raw)) return { text: raw, width: raw.length, style };
  const text = safe(raw);
  return { text, width: stringWidth(text), style };
}

export function painted({ text, style }: Measured): string {
  return style ? paint(style, text) : text;
}

function chopped(line: string, width: number): string[] {
  if (measure(line).width <= width) return [line];
  const pieces = [""];
  for (const character of line) {
    if (measure(pieces.at(-1) + character).width > width) pieces.push("");
    pieces[pieces.length - 1] += character;
  }
  return pieces;
}

/** Breaks at spaces, and inside a word that is too long for the column. */
export function wrapCell({ text, style }: Measured, width: number): Measured[] {
  const lines = wrap(text, width, (word) => measure(word).width);
  return lines.flatMap((line) => chopped(line, width)).map((line) => measure(line, style));
}
