// What is known of each engine: how it names itself, its model, and its settings.
import { failure } from "../error.ts";
import type { DiagnosisCode } from "./results.ts";

interface Engine {
  /** Matches the first product of its User-Agent. */
  client?: RegExp;
  preset: string;
  /** What to type is between backticks. */
  remedies: Partial<Record<DiagnosisCode, string>>;
}

const lacking = (engine: string, what: string) => `${engine} does not use ${what}, whatever its settings.`;

const PYARROW_REMEDIES = {
  "statistics-unused": "Pass the condition as `filters=` to read_table.",
  "bloom-unused": lacking("pyarrow 25", "Bloom filters"),
  "page-index-unused": lacking("pyarrow 25", "the page index"),
  "other-columns": "Pass `columns=` to read_table.",
  "footer-repeated": "Open the file once, as a `ParquetFile`, and keep it.",
};

/** tests/heavy/recording.test.ts tries on the real engines the settings that change how they fetch. */
export const ENGINES: Record<string, Engine> = {
  pyarrow: {
    client: /^aws-sdk-cpp/,
    preset: "pyarrow",
    remedies: {
      ...PYARROW_REMEDIES,
      serial: "Pass `pre_buffer=True`, so that it fetches a row group's ranges at once.",
    },
  },
  fsspec: {
    client: /^(Python\/|aiobotocore)/,
    preset: "pyarrow",
    remedies: {
      ...PYARROW_REMEDIES,
      "read-ahead": 'Pass `cache_type="none"` to the open() of fsspec\'s file system.',
      serial: "A Python file object serves one read at a time. `pyarrow.fs.S3FileSystem` serves several.",
    },
  },
  duckdb: {
    client: /^duckdb/i,
    preset: "duckdb",
    remedies: {
      serial: "Each thread fetches one row group's ranges in turn, so `SET threads = 16` helps where several are read.",
      "statistics-unused": "DuckDB 1.5 does not prune by an OR across columns.",
      "page-index-unused": lacking("DuckDB 1.5", "the page index"),
    },
  },
  polars: {
    client: /^polars/i,
    preset: "polars",
    remedies: {
      "statistics-unused":
        "Use `scan_parquet(...).filter(...)`. Even then, Polars 1.44 does not prune by > or >= on floats, nor on a categorical column.",
      "bloom-unused": lacking("Polars 1.44", "Bloom filters"),
      "page-index-unused": lacking("Polars 1.44", "the page index"),
    },
  },
  datafusion: {
    client: /^object_store/,
    preset: "datafusion",
    remedies: {
      "statistics-unused": "DataFusion 44 does not prune by a struct's field or by LIKE.",
    },
  },
  spark: {
    client: /^Hadoop/,
    preset: "parquet-java",
    remedies: {
      "read-ahead":
        "Hadoop's documentation gives `spark.hadoop.fs.s3a.experimental.input.fadvise=random` for this. Underlay has not tested it.",
    },
  },
  hyparquet: {
    preset: "hyparquet",
    remedies: {
      "statistics-unused": "Pass the condition as `filter`.",
      "bloom-unused": "Pass `useBloomFilters: true`.",
      "page-index-unused": "Pass `usePageIndex: true`.",
      "other-columns": "Pass `columns`.",
      "footer-repeated": "Read the footer once, and pass it as `metadata`.",
    },
  },
};

/** The engine that was named, or else the only one that the clients point to. */
export function engineOf(named: string | undefined, clients: string[]): string | null {
  const names = Object.keys(ENGINES);
  if (named === undefined) {
    const [first, second] = names.filter((name) => clients.some((client) => ENGINES[name]?.client?.test(client)));
    return second ? null : (first ?? null);
  }
  const name = String(named).trim().toLowerCase();
  if (names.includes(name)) return name;
  throw failure("misuse", "unknown-engine", `There is no engine '${named}'. There are: ${names.join(", ")}.`);
}
