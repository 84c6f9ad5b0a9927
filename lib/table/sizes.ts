import type { ColumnSizes, DepthParams, SizeLine, SizePart, Sizes } from "../protocol.ts";
import { addParts, bitsPerValue } from "../size-figures.ts";
import { inFile, type Reading } from "./reading.ts";
import type { TableSizes } from "./results.ts";
import { type Footers, mergeSchemas } from "./schemas.ts";

const joinNames = (a: string, b: string) =>
  a === b ? a : [...new Set([a, b].flatMap((names) => names.split(", ")))].filter(Boolean).join(", ");

function addColumn<Key>(totals: Map<Key, ColumnSizes>, key: Key, column: ColumnSizes): void {
  const sum = totals.get(key) ?? { ...column, num_values: 0, bytes: 0, uncompressed_bytes: 0, parts: [] };
  totals.set(key, sum);
  sum.num_values += column.num_values;
  sum.bytes += column.bytes;
  sum.uncompressed_bytes += column.uncompressed_bytes;
  sum.codecs = joinNames(sum.codecs, column.codecs);
  sum.encodings = joinNames(sum.encodings, column.encodings);
  addParts(sum.parts, column.parts);
}

/** Adds up every file, under the table's names for its columns. */
export async function totalSizes(reading: Reading, footers: Footers, { depth }: DepthParams): Promise<TableSizes> {
  const { files } = reading.context.snapshot;
  const split = depth === "pages";
  if (split) await reading.confirmData(files, "every page of");
  else await reading.confirmFooters(files);

  const sizes: Sizes = { size: 0, split, page_bytes: 0, file: [], columns: [] };
  const bySchema = new Map<number, Map<number, ColumnSizes>>();
  let rows = 0;
  const outcomes = reading.each(files, { what: "Adding up sizes", isHeavy: split }, async (file, live) => {
    const { fault, readable } = file.overview;
    const footer = readable ? await footers.learn(file, live) : undefined;
    const own = await file.call("size_table", { depth: split ? "pages" : "footer" }, reading.handlersFor(live));
    return { own, footer, damage: fault && inFile(live, fault) };
  });
  for await (const outcome of outcomes) {
    const fault = "fault" in outcome ? outcome.fault : outcome.value.damage;
    if (fault) await reading.report(fault);
    if ("fault" in outcome) continue;
    const { own, footer } = outcome.value;
    const columns = bySchema.get(footer?.schema ?? -1) ?? new Map<number, ColumnSizes>();
    bySchema.set(footer?.schema ?? -1, columns);
    for (const column of own.columns) addColumn(columns, column.index, column);
    addParts(sizes.file, own.file);
    sizes.size += own.size;
    sizes.page_bytes += own.page_bytes;
    rows += footer?.rows ?? 0;
  }

  const used = footers.usedBy(files);
  const merged = await mergeSchemas(reading, used);
  const indexes = new Map(merged.columns.map(({ name, index }) => [name, index]));
  const byName = new Map<string, ColumnSizes>();
  for (const [id, columns] of bySchema) {
    const names = merged.schemas[used.findIndex((use) => use.id === id)]?.column_names;
    for (const column of columns.values()) {
      const isDropped = names?.[column.index] === null && merged.table.format !== "folder";
      const name = names?.[column.index] ?? (isDropped ? `${column.name} (dropped)` : column.name);
      if (!indexes.has(name)) indexes.set(name, indexes.size);
      addColumn(byName, name, { ...column, name, index: indexes.get(name) ?? 0 });
    }
  }
  sizes.columns = [...byName.values()].sort((a, b) => a.index - b.index);
  return { sizes, rows, unreadable: reading.unreadable };
}

/** As `sizes` gives them for one file. */
export function sizeLines({ columns, file }: Sizes): SizeLine[] {
  const linesOf = (parts: SizePart[], column?: ColumnSizes) =>
    parts.map(({ label: _, ...part }) => ({
      column: column?.name ?? null,
      column_index: column?.index ?? null,
      ...part,
      bits_per_value: bitsPerValue(part.bytes, column?.num_values ?? 0),
    }));
  return [...columns.flatMap((column) => linesOf(column.parts, column)), ...linesOf(file)];
}
