import type { Cell, Field, Span } from "../../lib/index.ts";

/** A field with its position among those chosen, and its left and right edges in pixels from the first. */
export type PlacedField = Field & Span & { position: number };

/** The longest text seen so far in each field, by its index. It only grows, so columns soon keep still. */
export type TextLengths = ReadonlyMap<number, number>;

const characterWidth = 8.2;
const padding = 20;
const characters = { min: 10, max: 44 };

/** "TIMESTAMP(MICROS, UTC)" is headed "timestamp". */
export const shortType = ({ type }: Field) => type.replace(/\(.*/s, "").toLowerCase();

export function withLongerTexts(lengths: TextLengths, fields: number[], rows: Cell[][]): TextLengths {
  const longer = fields.flatMap((field, at): [number, number][] => {
    const longest = Math.max(0, ...rows.map((row) => (typeof row[at] === "string" ? row[at].length : 0)));
    return longest > (lengths.get(field) ?? characters.min) ? [[field, longest]] : [];
  });
  return longer.length > 0 ? new Map([...lengths, ...longer]) : lengths;
}

/** A few long fields may share all of `room`, in pixels. */
export function placeFields(fields: Field[], lengths: TextLengths, room: number): PlacedField[] {
  const maxLength = Math.max(characters.max, (room / fields.length - padding) / characterWidth);
  let end = 0;
  return fields.map((field, position) => {
    const start = end;
    // Letters are narrower than digits, and the heading's type is smaller.
    const heading = 0.92 * (field.name.length + shortType(field).length + 1);
    const length = Math.max(heading, lengths.get(field.index) ?? characters.min);
    end += Math.round(Math.min(length, maxLength) * characterWidth + padding);
    return { ...field, position, start, end };
  });
}
