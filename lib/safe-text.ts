/** What could move the cursor, start an escape sequence or reorder a line. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a file or a server, as one line that a terminal or a page will only display. */
export function safe(text: string): string {
  return text.replace(UNSAFE, (character) => NAMED[character] ?? escaped(character));
}

/** The same JSON Lines, with the controls that JSON allows in a string escaped too. */
export function safeJson(lines: string): string {
  return lines.replace(UNSAFE, (character) => (character === "\n" ? character : escaped(character)));
}
