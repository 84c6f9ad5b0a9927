import { requireType } from "./options.ts";
import type { Field, RowsParams } from "./protocol.ts";

/** With `guard_formulas`, an apostrophe goes before text that a spreadsheet would evaluate. */
export type CsvParams = Omit<RowsParams, "csv" | "in_table"> & { guard_formulas?: boolean };

/** The parameters of the operation "rows". */
export function rowsParamsOf({ guard_formulas, ...params }: CsvParams) {
  requireType("boolean", { guard_formulas });
  return { ...params, csv: guard_formulas ? "spreadsheet" : "plain" } as const;
}

/** The record that comes before those which the core writes. */
export function csvHeader(fields: Field[], form: RowsParams["csv"]): Uint8Array<ArrayBuffer> {
  const names = fields.map(({ name }) => {
    const text = form === "spreadsheet" && /^[=+\-@\t\r\n]/.test(name) ? `'${name}` : name;
    return /^$|[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return new TextEncoder().encode(`${names.join(",")}\r\n`);
}
