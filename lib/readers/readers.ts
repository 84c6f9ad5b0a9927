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
  /** False if it does so with only some such files. */
  certain: boolean;
  /** Parts of the errors that it gives, with "…" for what varies; or what it shows in place of the values. */
  symptoms: string[];
  /** The way out. */
  remedy: string;
}

/** @internal "refuses it", "may read other values" */
export function describeClaim({ outcome, certain }: ReaderClaim, object: string): string {
  if (outcome === "refuses") return `${certain ? "refuses" : "may refuse"} ${object}`;
  return `${certain ? "reads" : "may read"} other values`;
}
