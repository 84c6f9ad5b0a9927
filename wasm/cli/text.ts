import { styleText } from "node:util";

/** What could move the cursor, start an escape sequence or reorder a line. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a file or a server, as one line that a terminal will only display. */
export function safe(text: string): string {
  return text.replace(UNSAFE, (character) => NAMED[character] ?? escaped(character));
}

/** The same JSON Lines, with the controls that JSON allows in a string escaped too. */
export function safeJson(lines: string): string {
  return lines.replace(UNSAFE, (character) => (character === "\n" ? character : escaped(character)));
}

export type Style = Parameters<typeof styleText>[0];

/** Colours only on a terminal, and never under NO_COLOR. It does not make the text safe. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return coloured && text ? styleText(style, text, { validateStream: false }) : text;
}
