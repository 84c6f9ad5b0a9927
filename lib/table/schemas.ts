import { UnderlayError } from "../error.ts";
import type { ParquetFile } from "../file.ts";
import type { InTable, MergedSchema, PartitionValue, SchemaUse, TableDefinition } from "../protocol.ts";
import type { Outcome, Reading } from "./reading.ts";
import type { LiveFile, Snapshot } from "./snapshot.ts";

/** What is remembered of a footer. */
export interface Footer {
  /** Its schema's number. */
  schema: number;
  rows: number;
  rowGroups: number;
  size: number;
}

export interface UsedSchema extends SchemaUse {
  id: number;
  example: LiveFile;
}

/** The footers of a table's files that have been read so far, and their distinct schemas. */
export class Footers {
  readonly #byFile = new Map<LiveFile, Footer>();
  readonly #idOfHash = new Map<string, Promise<number>>();
  /** The fields of each schema, as JSON. */
  readonly #schemas = new Map<string, number>();

  of(live: LiveFile): Footer | undefined {
    return this.#byFile.get(live);
  }

  /** Throws the file's fault if it has no schema. A footer that is damaged further on is not remembered. */
  async learn(file: ParquetFile, live: LiveFile): Promise<Footer> {
    const { fault, readable, schema_hash, num_rows, row_groups, size } = file.overview;
    if (fault && !readable) throw new UnderlayError(fault);
    const id = this.#idOfHash.get(schema_hash) ?? this.#identify(file);
    this.#idOfHash.set(schema_hash, id);
    id.catch(() => this.#idOfHash.delete(schema_hash));
    const footer = { schema: await id, rows: num_rows, rowGroups: row_groups, size };
    if (!fault) this.#byFile.set(live, footer);
    return footer;
  }

  /** Reads those footers that are not known yet, and gives the outcomes of the ones that cannot be read. */
  async read(reading: Reading, files: LiveFile[], keep = false): Promise<Outcome<never>[]> {
    const unknown = files.filter((live) => !this.#byFile.has(live));
    await reading.confirmFooters(unknown);
    const failures: Outcome<never>[] = [];
    const learn = async (file: ParquetFile, live: LiveFile) => {
      if (file.overview.fault) throw new UnderlayError(file.overview.fault);
      await this.learn(file, live);
    };
    for await (const outcome of reading.each(unknown, { what: "Reading footers", keep }, learn))
      if ("fault" in outcome) failures.push(outcome);
    return failures;
  }

  /** The schemas of those of these files that have been read, commonest first. */
  usedBy(files: LiveFile[]): UsedSchema[] {
    const texts = [...this.#schemas.keys()];
    const used = new Map<number, UsedSchema>();
    for (const live of files) {
      const id = this.#byFile.get(live)?.schema;
      if (id === undefined) continue;
      const use = used.get(id) ?? { id, example: live, files: 0, fields: JSON.parse(texts[id] ?? "") };
      used.set(id, use);
      use.files++;
    }
    return [...used.values()].sort((a, b) => b.files - a.files);
  }

  async #identify(file: ParquetFile): Promise<number> {
    const text = JSON.stringify((await file.call("stored_fields", {})).fields);
    if (!this.#schemas.has(text)) this.#schemas.set(text, this.#schemas.size);
    return this.#schemas.get(text) ?? 0;
  }
}

export function mergeSchemas(reading: Reading, used: UsedSchema[], search?: string): Promise<MergedSchema> {
  const schemas = used.map(({ fields, files }) => ({ fields, files }));
  return reading.ask("merge_schemas", { table: reading.context.snapshot.definition, schemas, search });
}

/** A table's definition, and what its files' partitions are in it. */
export class Binding {
  readonly table: TableDefinition;
  readonly #snapshot: Snapshot;
  readonly #partitionFields: Map<string, number>;

  /** For a folder, `table` may have the files' columns too. */
  constructor(snapshot: Snapshot, table = snapshot.definition) {
    this.table = table;
    this.#snapshot = snapshot;
    this.#partitionFields = new Map(table.fields.flatMap(({ name, partition }, at) => (partition ? [[name, at]] : [])));
  }

  partitionOf({ partition }: LiveFile): PartitionValue[] {
    if (this.table === this.#snapshot.definition) return partition;
    return partition.map((each) => ({ ...each, field: this.#partitionFields.get(each.name) ?? null }));
  }

  /** What makes an operation on one file answer for the table. */
  of(live: LiveFile): InTable {
    return { table: this.table, partition: this.partitionOf(live) };
  }
}
