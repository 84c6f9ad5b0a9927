import type { Field, Span } from "../../wasm/host/protocol/index.ts";
import { clamp } from "../ui/numbers.ts";

/** A field with its left and right edges, in pixels from the first field. */
export type PlacedField = Field & Span;

const characterWidth = 7.4;
const padding = 20;

function usualCharacters({ type, numeric, columns }: Field): number {
  if (/timestamp|int96/i.test(type)) return 27;
  if (/uuid/i.test(type)) return 36;
  if (columns > 1 || /list|map|struct|variant|json|geo/i.test(type)) return 36;
  return numeric || /bool|date/i.test(type) ? 12 : 20;
}

/** Widths follow from types rather than values, so that columns keep still while scrolling. */
export function placeFields(fields: Field[]): PlacedField[] {
  let end = 0;
  return fields.map((field) => {
    const start = end;
    end += Math.round(clamp(field.name.length, usualCharacters(field), 40) * characterWidth + padding);
    return { ...field, start, end };
  });
}
