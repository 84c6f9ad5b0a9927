/** The versions that tests/heavy/readers.test.ts runs. Nothing is claimed of any other. */
export const READERS = {
  spark: { title: "Spark", version: "4.1.2" },
  pyarrow: { title: "pyarrow", version: "25.0.0" },
  duckdb: { title: "DuckDB", version: "1.5.1" },
  polars: { title: "Polars", version: "1.44.2" },
} as const;

export type Reader = keyof typeof READERS;
export const READER_NAMES = Object.keys(READERS) as Reader[];
export const readerTitle = (reader: Reader) => `${READERS[reader].title} ${READERS[reader].version}`;

/** What a reader, with its default settings, does when asked for every column. */
export interface ReaderClaim {
  reader: Reader;
  version: string;
  outcome: "refuses" | "misreads";
  /** Part of the error that it gives, or what it shows in place of the values. */
  symptom: string;
  /** The way out. */
  remedy: string;
}
