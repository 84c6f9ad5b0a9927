import { escaped } from "./format.ts";
import { Terms } from "./terms.tsx";

/** Text from a file, such as a column's name. It is set apart, and never searched for terms. */
export interface Code {
  code: string;
}
export type Prose = (string | Code)[];

export const code = (text: string): Code => ({ code: text });

/** A template whose holes take text, numbers, `code` or more prose. Line breaks in it are spaces. */
export function prose(strings: TemplateStringsArray, ...holes: (string | number | Code | Prose)[]): Prose {
  const pieces: Prose = [];
  for (const piece of strings.flatMap((text, index) => [text.replace(/\s+/g, " "), holes[index] ?? []].flat())) {
    const last = pieces.at(-1);
    if (typeof piece === "object") pieces.push(piece);
    else if (typeof last === "string") pieces[pieces.length - 1] = last + piece;
    else pieces.push(String(piece));
  }
  return pieces;
}

export const ProseText = ({ pieces }: { pieces: Prose }) =>
  pieces.map((piece, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: the pieces are never reordered
    typeof piece === "string" ? <Terms key={index} text={piece} /> : <code key={index}>{escaped(piece.code)}</code>,
  );
