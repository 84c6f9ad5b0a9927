import type { Field, RowsParams } from "./protocol.ts";

/** The record that comes before those which the core writes. */
export function csvHeader(fields: Field[], form: RowsParams["csv"]): Uint8Array<ArrayBuffer> {
  const names = fields.map(({ name }) => {
    const text = form === "spreadsheet" && /^[=+\-@\t\r]/.test(name) ? `'${name}` : name;
    return /^$|[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return new TextEncoder().encode(`${names.join(",")}\r\n`);
}
