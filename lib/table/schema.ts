import type { SearchParams } from "../protocol.ts";
import type { Reading } from "./reading.ts";
import type { TableSchema } from "./results.ts";
import { type Footers, mergeSchemas } from "./schemas.ts";

export async function describeSchema(
  reading: Reading,
  footers: Footers,
  { search }: SearchParams,
): Promise<TableSchema> {
  const { files, version, definition, leftOut } = reading.context.snapshot;
  for (const fault of (await footers.read(reading, files)).values()) await reading.report(fault);
  const used = footers.usedBy(files);
  const merged = await mergeSchemas(reading, used, search);

  let stored = 0;
  let deleted = 0;
  const filesByKey = new Map<string, number>();
  for (const live of files) {
    stored += footers.of(live)?.rows ?? live.rows ?? 0;
    deleted += live.deletes?.rows ?? 0;
    for (const { name } of live.partition) filesByKey.set(name, (filesByKey.get(name) ?? 0) + 1);
  }
  const uncounted = files.find(({ deletes }) => deletes?.rows === null)?.deletes;
  if (uncounted) reading.warn(`The count of rows includes those that ${uncounted.feature} remove.`);
  return {
    format: definition.format,
    version,
    num_rows: stored - deleted,
    deleted_rows: uncounted ? null : deleted,
    files: files.length,
    left_out: leftOut,
    columns: merged.columns.map((column) =>
      column.partition ? { ...column, files: filesByKey.get(column.path[0] ?? "") ?? 0 } : column,
    ),
    schemas: used.map(({ id, files: count, example }, at) => ({
      id,
      files: count,
      example: example.source,
      example_path: example.path,
      differences: merged.schemas[at]?.differences ?? [],
    })),
    unreadable: reading.unreadable,
  };
}
