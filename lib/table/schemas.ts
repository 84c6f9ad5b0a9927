import type { ReadFooter } from "../engine/footers.ts";
import { yieldTurn } from "../engine/session.ts";
import { type HostFault, UnderlayError } from "../error.ts";
import type { ParquetFile } from "../file.ts";
import type { InTable, MergedSchema, PartitionValue, SchemaUse, TableDefinition } from "../protocol.ts";
import { inFile, type Reading } from "./reading.ts";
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

const FOOTERS_AT_ONCE = 250;

/** The footers of a table's files that have been read so far, and their distinct schemas. */
export class Footers {
  readonly #byFile = new Map<LiveFile, Footer>();
  readonly #idOfHash = new Map<string, number>();
  /** The fields of each schema, as JSON. */
  readonly #schemas = new Map<string, number>();

  of(live: LiveFile): Footer | undefined {
    return this.#byFile.get(live);
  }

  /** Throws the file's fault if it has no schema. A footer that is damaged further on is not remembered. */
  async learn(file: ParquetFile, live: LiveFile): Promise<Footer> {
    const { overview } = file;
    if (overview.fault && !overview.readable) throw new UnderlayError(overview.fault);
    const isKnown = this.#idOfHash.has(overview.schema_hash);
    return this.#remember(live, {
      overview,
      fields: isKnown ? undefined : (await file.call("stored_fields", {})).fields,
    });
  }

  /** Reads those footers that are not known yet, and gives the faults of the ones that are unreadable or damaged. */
  async read(reading: Reading, files: LiveFile[], keep = false): Promise<Map<LiveFile, HostFault>> {
    const unknown = files.filter((live) => !this.#byFile.has(live));
    const faults = new Map<LiveFile, HostFault>();
    const what = "Reading footers";
    if (reading.keepsFiles) {
      await reading.confirmFooters(unknown);
      const outcomes = reading.each(unknown, { what, keep }, async (file, live) => {
        await this.learn(file, live);
        if (file.overview.fault) throw new UnderlayError(file.overview.fault);
      });
      for await (const outcome of outcomes) if ("fault" in outcome) faults.set(outcome.live, outcome.fault);
      return faults;
    }

    const { host, opening } = reading.context;
    for (let from = 0; from < unknown.length; from += FOOTERS_AT_ONCE) {
      const batch = unknown.slice(from, from + FOOTERS_AT_ONCE);
      const inputs = batch.map(({ input, fault }) => (fault ? new Blob() : input));
      const read = await host.footers(inputs, opening.keys, [...this.#idOfHash.keys()], reading.options.signal);
      for (const [at, live] of batch.entries()) {
        const outcome = read[at] as (typeof read)[number];
        if ("overview" in outcome && outcome.overview.readable) this.#remember(live, outcome);
        const fault = live.fault ?? ("overview" in outcome ? outcome.overview : outcome).fault;
        if (fault) faults.set(live, inFile(live, fault));
      }
      reading.options.onProgress?.({ what, done: from + batch.length, total: unknown.length });
      await yieldTurn();
    }
    return faults;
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

  #remember(live: LiveFile, { overview, fields }: ReadFooter): Footer {
    const { fault, schema_hash, num_rows, row_groups, size } = overview;
    if (fields) {
      // Schemas that are stored differently, as with another name for the root, may still be the same.
      const text = JSON.stringify(fields);
      if (!this.#schemas.has(text)) this.#schemas.set(text, this.#schemas.size);
      this.#idOfHash.set(schema_hash, this.#schemas.get(text) ?? 0);
    }
    const footer = { schema: this.#idOfHash.get(schema_hash) ?? 0, rows: num_rows, rowGroups: row_groups, size };
    if (!fault) this.#byFile.set(live, footer);
    return footer;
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
