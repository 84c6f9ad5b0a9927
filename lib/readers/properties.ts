// What each property that the core finds means, and what the readers do with it. tests/heavy/readers.test.ts runs every
// reader on a file of each property, so a claim here is one that was seen, and a reader without one was seen to cope.
import type { Reader } from "./readers.ts";

/** Parts of the reader's errors, with "…" for what varies; or what it shows in place of the values. */
export type Behaviour = ({ error: string | string[] } | { shows: string }) & {
  /** A setting of the reader's own with which it reads the file, as `name=value`. */
  setting?: string;
  /** It was seen to do this with some such files, but not with all. */
  sometimes?: true;
};

export interface PropertyText extends Partial<Record<Reader, Behaviour>> {
  cause: string;
  /** What the specification asks for. A legal feature has none. */
  rule?: string;
  remedy: string;
}

const REWRITE = "write the file again with another writer; 'underlay rows' reads it";
const illegalInSpark = (type: string) => ({ error: `[PARQUET_TYPE_ILLEGAL] Illegal Parquet type: ${type}` });
const UNKNOWN_TO_POLARS = { error: "LogicalType union has no variant set" };
const INVALID_THRIFT = { error: "TProtocolException: Invalid data" };
const POLARS_RANGE = { error: "Thrift out of range" };
const POLARS_UTF8 = { error: "File out of specification: invalid utf8" };
const POLARS_LZ4 = { error: "Decompression failed. Input invalid or too long?" };
const NULL_POINTER = { error: "NullPointerException" };
const END_OF_FILE = { error: "EOFException" };
const END_OF_STREAM = { error: "Unexpected end of stream" };
const CORRUPT_LZ4 = { error: "Corrupt Lz4 compressed data" };
const ROW_BY_ROW = "spark.sql.parquet.enableVectorizedReader=false";
const SPLIT_IN_SPARK = { error: "Unsupported encoding: BYTE_STREAM_SPLIT", setting: ROW_BY_ROW };
const SPLIT_IN_DUCKDB = { error: "BYTE_STREAM_SPLIT encoding is only supported for FLOAT or DOUBLE data" };
const SPARK_PRECISION = { error: "[DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION]" };
const POLARS_PRECISION = { error: ["precision must be between 1 and 38", "can't decode Decimal128 type"] };
const SPARK_DUPLICATE = { error: "[COLUMN_ALREADY_EXISTS]" };
const AS_DOUBLE = { shows: "DOUBLE values, which lose digits or are wrong altogether" };
const JULIAN = { shows: "dates some days away from those that Spark wrote and reads" };
const TWO_CHILDREN = { error: "MAP_KEY_VALUE requires two children" };
const OTHER_CODEC = "write it with ZSTD or Snappy";
const OTHER_ENCODING = "write the column with PLAIN or a dictionary";
const LZ4_RULE = "The LZ4 codec has Hadoop's framing.";
const DELTA_RULE = "A delta block holds a multiple of 128 values, and a miniblock a multiple of 32.";
const RUN_RULE = "A bit-packed run holds whole groups of eight items.";
const PADDING_RULE = "A page holds its levels and values, and no padding.";

const TYPES: Record<string, PropertyText> = {
  "nanosecond-timestamp": {
    cause: "it is a TIMESTAMP in nanoseconds",
    remedy: "write timestamps in microseconds",
    spark: { ...illegalInSpark("INT64 (TIMESTAMP(NANOS,…))"), setting: "spark.sql.legacy.parquet.nanosAsLong=true" },
  },
  "wide-timestamp": {
    cause: "it is a TIMESTAMP of 12 bytes, a recent addition to the format",
    remedy: "write timestamps as INT64",
    spark: { error: "can only annotate INT64" },
    pyarrow: { error: "cannot be applied to primitive type FIXED_LEN_BYTE_ARRAY" },
    polars: { error: "Cannot annotate Timestamp" },
  },
  "time-of-day": {
    cause: "it is a TIME",
    remedy: "store the time of day as an integer or a string",
    spark: { error: ["[PARQUET_TYPE_ILLEGAL] Illegal Parquet type: …(TIME(…))", "[UNSUPPORTED_TIME_TYPE]"] },
  },
  "distant-int96": {
    cause: "it has INT96 timestamps outside the years 1677 to 2262, which 64 bits of nanoseconds cannot hold",
    remedy: "write timestamps as INT64 microseconds",
    pyarrow: { shows: "dates that have wrapped around", setting: "coerce_int96_timestamp_unit=us" },
    polars: { shows: "2262-04-11 in their place" },
  },
  "distant-timestamp": {
    cause: "it has timestamps in milliseconds that 64 bits of microseconds cannot hold, as when the unit is wrong",
    remedy: "write the column with the unit that its numbers are in",
    spark: { error: "ArithmeticException: long overflow" },
    duckdb: { error: "Could not convert Timestamp(MS) to Timestamp(US)" },
  },
  "arrow-offset-zone": {
    cause: "its time zone in the Arrow schema is an offset that is not a whole number of hours",
    remedy: "name the zone, as in Asia/Kolkata, or write it in UTC",
    polars: { error: "unable to parse time zone" },
  },
  "arrow-fixed-list": {
    cause: "the Arrow schema calls it a list of fixed size, and it has nulls",
    remedy: "write it as a list of any size, or without the Arrow schema",
    pyarrow: { error: "Expected all lists to be of size", sometimes: true },
  },
  "legacy-calendar": {
    cause: "Spark wrote it in its legacy, Julian calendar, and it has dates before 1582-10-15",
    remedy: "have Spark write it again in the standard calendar, with its rebase mode CORRECTED",
    pyarrow: JULIAN,
    duckdb: JULIAN,
    polars: JULIAN,
  },
  "uuid-type": {
    cause: "it is a UUID",
    remedy: "store it as a string or as plain bytes",
    spark: illegalInSpark("FIXED_LEN_BYTE_ARRAY (UUID)"),
  },
  "float16-type": {
    cause: "it is a FLOAT16",
    remedy: "write it as FLOAT",
    spark: illegalInSpark("FIXED_LEN_BYTE_ARRAY (FLOAT16)"),
  },
  "float16-without-arrow": {
    cause: "it is a FLOAT16, and the file has no Arrow schema",
    remedy: "write it as FLOAT, or store the Arrow schema",
    polars: { shows: "pairs of bytes, not numbers" },
  },
  "interval-type": {
    cause: "it is an INTERVAL",
    remedy: "store its months, days and milliseconds as integers",
    spark: { error: "[PARQUET_TYPE_NOT_SUPPORTED]" },
    polars: { error: "could not import from `month_day_millisecond_interval` type" },
  },
  "bson-type": {
    cause: "it is BSON",
    remedy: "store it as plain bytes",
    duckdb: { error: "Unsupported converted type (20)" },
  },
  "geospatial-type": {
    cause: "it is a GEOMETRY or a GEOGRAPHY",
    remedy: "store the WKB as plain bytes, as GeoParquet 1 does",
    spark: illegalInSpark("BINARY (GEO…)"),
    polars: UNKNOWN_TO_POLARS,
  },
  "variant-type": { cause: "it is a VARIANT", remedy: "store it as JSON text or a struct", polars: UNKNOWN_TO_POLARS },
  "variant-without-value": {
    cause: "it is a shredded VARIANT without a value column",
    remedy: "write it with one, even if that holds only nulls",
    duckdb: { error: "The Variant column must have 'metadata' and 'value'" },
  },
  "unknown-type": {
    cause: "its logical type is newer than the readers",
    remedy: "write it without the annotation",
    spark: NULL_POINTER,
    polars: UNKNOWN_TO_POLARS,
  },
  "unknown-group-type": {
    cause: "it is a group whose logical type, such as FILE, is newer than the readers",
    remedy: "write it as a plain struct",
    spark: NULL_POINTER,
    pyarrow: { error: "Logical type Undefined cannot be applied to group node" },
    polars: UNKNOWN_TO_POLARS,
  },
  "wide-decimal": {
    cause: "it is a DECIMAL of more than 38 digits",
    remedy: "use at most 38 digits, or a string",
    spark: SPARK_PRECISION,
    duckdb: AS_DOUBLE,
    polars: POLARS_PRECISION,
  },
  "widest-decimal": {
    cause: "it is a DECIMAL of more than 76 digits",
    remedy: "use at most 38 digits, or a string",
    spark: SPARK_PRECISION,
    pyarrow: { error: "Decimal precision out of range [1, 76]" },
    duckdb: AS_DOUBLE,
    polars: POLARS_PRECISION,
  },
  "padded-decimal": {
    cause: "it is a DECIMAL of at most 38 digits in more than 16 bytes",
    remedy: "store it in the fewest bytes that its precision needs",
    pyarrow: { error: "Length of byte array passed to Decimal128::FromBigEndian" },
    polars: { error: "can't decode Decimal128 type from Fixed Size Byte Array" },
  },
  "short-binary-decimal": {
    cause: "it is a DECIMAL of at most 18 digits in a BYTE_ARRAY",
    remedy: "store it as INT32 or INT64",
    spark: {
      error: ["NullPointerException", "UnsupportedOperationException: …PlainBinaryDictionary"],
      setting: ROW_BY_ROW,
    },
  },
  "misplaced-annotation": {
    cause: "its logical type does not suit its physical type",
    rule: "A logical type annotates only what the specification allows it to.",
    remedy: REWRITE,
    spark: { error: "can only annotate" },
    pyarrow: { error: ["cannot be applied to primitive type", "can only annotate"] },
    duckdb: { error: "converted type can only be set for", sometimes: true },
    polars: { error: ["Cannot annotate", "can only annotate"] },
  },
  "narrow-integer-overflow": {
    cause: "it stores a number that its unsigned type cannot hold",
    rule: "Values fit their logical type's width.",
    remedy: REWRITE,
    spark: { shows: "another number than the other readers, which keep only the low bits" },
  },
  "value-in-null-type": {
    cause: "its type says that it is always null, but it holds a value",
    rule: "A column of the UNKNOWN logical type holds only nulls.",
    remedy: "write it with the type of its values",
    spark: { shows: "the value, where pyarrow and DuckDB show null" },
    polars: { shows: "the value, where pyarrow and DuckDB show null" },
  },
  "invalid-text": {
    cause: "it has a string that is not UTF-8",
    rule: "Strings are UTF-8.",
    remedy: "decode the text from its real encoding, or store it as plain bytes",
    duckdb: { error: "Invalid string encoding found in Parquet file" },
    polars: { error: "String data contained invalid UTF-8" },
  },
};

const SCHEMA: Record<string, PropertyText> = {
  "names-differ-by-case": {
    cause: "its name differs from an earlier one only by case",
    remedy: "rename one of them",
    spark: { ...SPARK_DUPLICATE, setting: "spark.sql.caseSensitive=true" },
  },
  "repeated-name": {
    cause: "an earlier column has the same name",
    remedy: "rename one of them",
    spark: SPARK_DUPLICATE,
    pyarrow: { error: "Multiple matches for FieldRef.Name" },
    polars: { error: "has more than one occurrence" },
  },
  "repeated-member": {
    cause: "an earlier field of its struct has the same name",
    remedy: "rename one of them",
    spark: SPARK_DUPLICATE,
    polars: { error: "duplicate struct field" },
  },
  "binary-name": {
    cause: "its name is not UTF-8",
    rule: "Thrift's strings are UTF-8.",
    remedy: "rename it",
    pyarrow: { shows: "a table whose columns raise UnicodeDecodeError when they are used" },
    duckdb: { error: "Invalid unicode (byte sequence mismatch)" },
    polars: POLARS_UTF8,
  },
  "repeated-root": {
    cause: "the schema's root is REPEATED, which a reader that counts it takes for one more level",
    rule: "The schema's root has no repetition_type.",
    remedy: REWRITE,
  },
  "empty-group": {
    cause: "it is a group without fields",
    rule: "A group has at least one field.",
    remedy: "leave it out",
    spark: { error: "NoSuchElementException: None.get" },
    duckdb: { error: "Not implemented Error: STRUCT()" },
    polars: { error: "Physical type must be defined for a primitive type" },
  },
  "map-without-values": {
    cause: "it is a MAP with keys and no values",
    remedy: "write it as a list",
    spark: { error: "Invalid map type" },
    duckdb: TWO_CHILDREN,
    polars: { error: "MapArray's inner `Struct` must have 2 fields", sometimes: true },
  },
  "optional-map-key": {
    cause: "it is a MAP whose keys may be null",
    rule: "A map's key is required.",
    remedy: REWRITE,
    pyarrow: { error: "Map keys must be annotated as required" },
  },
  "outer-map-key-value": {
    cause: "it is a map annotated MAP_KEY_VALUE, as some old writers did",
    remedy: REWRITE,
    duckdb: TWO_CHILDREN,
  },
  "bare-repeated-field": {
    cause: "it repeats without a LIST around it",
    remedy: "write it as a LIST",
    polars: { shows: "lists with elements missing" },
  },
};

const FOOTER: Record<string, PropertyText> = {
  "no-closing-magic": {
    cause: "the file does not end with PAR1",
    rule: "A file ends with its footer, the footer's length and the magic.",
    remedy: "see the errors for what happened to it",
    spark: { error: "[FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER]" },
    pyarrow: { error: "Parquet magic bytes not found in footer" },
    duckdb: { error: "No magic bytes found at end of file" },
    polars: { error: "The file must end with PAR1" },
  },
  "mistyped-list": {
    cause: "a list in the footer holds integers of another width than it should",
    rule: "Each field has the type that parquet.thrift gives it.",
    remedy: REWRITE,
  },
  "binary-metadata": {
    cause: "a metadata key, a value or the writer's name is not UTF-8",
    rule: "Thrift's strings are UTF-8.",
    remedy: "store binary metadata as base64",
    polars: POLARS_UTF8,
  },
  "key-without-value": {
    cause: "a metadata key has no value",
    remedy: "give it an empty one",
    spark: NULL_POINTER,
  },
  "long-metadata": {
    cause: "a metadata value is longer than 100 MB",
    remedy: "keep it outside the file",
    pyarrow: { error: "Exceeded size limit", setting: "thrift_string_size_limit=2000000000" },
  },
  "long-list": {
    cause: "a list in the footer has more than a million elements",
    remedy: "write fewer row groups or columns to each file",
    pyarrow: { error: "Exceeded size limit", setting: "thrift_container_size_limit=2000000000" },
  },
  "encrypted-footer": {
    cause: "the footer is encrypted",
    remedy: "give the reader the keys, or decrypt the file",
    spark: { error: "Trying to read file with encrypted footer. No keys available" },
    pyarrow: { error: "Could not read encrypted metadata" },
    duckdb: { error: "is encrypted, but 'encryption_config' was not set" },
    polars: { error: "The file must end with PAR1" },
  },
  "encrypted-column": {
    cause: "it is encrypted",
    remedy: "give the reader the keys, or leave the column out",
    spark: { error: "ParquetCryptoRuntimeException" },
    pyarrow: { error: ["Cannot decrypt ColumnMetadata", "Column is noted as encrypted but no file decryptor"] },
    duckdb: { error: ["TProtocolException: Invalid data", "don't know what type"] },
    polars: { error: "Invalid thrift" },
  },
  "summary-file": {
    cause: "its pages are in another file, since this is a summary such as _metadata",
    remedy: "read the files that it describes",
    spark: { error: "TTransportException" },
    pyarrow: { error: "Deserializing page header failed" },
    duckdb: { error: "Only inlined data files are supported" },
    polars: { error: "Invalid thrift" },
  },
  "long-footer": {
    cause: "the footer is larger than 100 MiB",
    remedy: "write fewer row groups or less metadata to each file",
    spark: { error: "Message size exceeds limit: 104857600" },
  },
  "unknown-version": { cause: "the footer's version is neither 1 nor 2", rule: "version is 1 or 2.", remedy: REWRITE },
  "untyped-list": {
    cause: "an empty list in the footer has no element type",
    rule: "A Thrift list names the type of its elements.",
    remedy: REWRITE,
  },
  "mistyped-field": {
    cause: "a field of the footer has another Thrift type than its id calls for, and is skipped",
    rule: "Each field has the type that parquet.thrift gives it.",
    remedy: REWRITE,
    spark: { error: "Incorrect type in stream", sometimes: true },
    polars: { error: "File out of specification", sometimes: true },
  },
  "reused-field-id": {
    cause: "its metadata has a list under the id of bloom_filter_length",
    rule: "Each field has the type that parquet.thrift gives it.",
    remedy: REWRITE,
    polars: { error: "File out of specification" },
  },
  "no-required-field": {
    cause: "its metadata lacks path_in_schema, encodings or file_offset",
    rule: "Every required field is present.",
    remedy: REWRITE,
    spark: { error: "Required field '" },
    pyarrow: INVALID_THRIFT,
    duckdb: INVALID_THRIFT,
  },
  "unknown-listed-encoding": {
    cause: "its list of encodings has one that is newer than the readers",
    remedy: OTHER_ENCODING,
    duckdb: INVALID_THRIFT,
  },
  "zero-dictionary-offset": {
    cause: "its dictionary_page_offset is 0",
    rule: "dictionary_page_offset is left out where there is no dictionary.",
    remedy: REWRITE,
    polars: { error: "Invalid thrift" },
  },
  "zero-file-rows": {
    cause: "the footer's num_rows is 0, though its row groups have rows",
    rule: "The file's num_rows is the sum of its row groups'.",
    remedy: "'underlay recover' writes a footer with the true count",
    polars: { shows: "no rows" },
  },
  "short-chunk-size": {
    cause: "its pages run past the size that the footer gives it",
    rule: "total_compressed_size covers all of a chunk's pages.",
    remedy: "'underlay recover' writes a footer with the true sizes",
    spark: { error: ["EOFException", "Socket is closed by peer"] },
    polars: { error: "File out of specification" },
  },
  "false-group-offset": {
    cause: "its file_offset is not where it begins, so a reader that splits the file by that offset can lose rows",
    rule: "A row group's file_offset is that of its first page.",
    remedy: "'underlay recover' writes a footer with the true offsets",
  },
};

const CODECS: Record<string, PropertyText> = {
  "brotli-codec": {
    cause: "it is compressed with Brotli",
    remedy: OTHER_CODEC,
    spark: { error: "ClassNotFoundException: …BrotliCodec" },
  },
  "lzo-codec": {
    cause: "it is compressed with LZO",
    remedy: OTHER_CODEC,
    spark: { error: "ClassNotFoundException: com.hadoop.compression.lzo.LzoCodec" },
    pyarrow: { error: "not supported by the C++ implementation" },
    duckdb: { error: 'Unsupported compression codec "LZO"' },
    polars: { error: "Compression Lzo is not supported" },
  },
  "unknown-codec": {
    cause: "its codec is newer than the readers",
    remedy: OTHER_CODEC,
    spark: { error: "Required field 'codec' was not present" },
    duckdb: INVALID_THRIFT,
    polars: POLARS_RANGE,
  },
  "lz4-codec": {
    cause: "it is compressed with the deprecated LZ4, not LZ4_RAW",
    remedy: OTHER_CODEC,
    duckdb: { error: 'Unsupported compression codec "LZ4"' },
  },
  "lz4-split-block": {
    cause: "a Hadoop block of its LZ4 is split into several chunks, as Hadoop does with a large page",
    remedy: OTHER_CODEC,
    pyarrow: CORRUPT_LZ4,
    polars: POLARS_LZ4,
  },
  "lz4-short-tail": {
    cause: "a page's LZ4 is in several Hadoop blocks, and one is longer than all after it",
    remedy: OTHER_CODEC,
    polars: POLARS_LZ4,
  },
  "lz4-bare-block": {
    cause: "its LZ4 has no framing",
    rule: LZ4_RULE,
    remedy: OTHER_CODEC,
    spark: { error: ["EOFException", "ArrayIndexOutOfBoundsException"] },
  },
  "lz4-frame": {
    cause: "its LZ4 is in the frame format",
    rule: LZ4_RULE,
    remedy: OTHER_CODEC,
    spark: { error: "OutOfMemoryError" },
    pyarrow: CORRUPT_LZ4,
    polars: POLARS_LZ4,
  },
  "zlib-for-gzip": {
    cause: "its GZIP pages have zlib's header",
    rule: "The GZIP codec is the format of RFC 1952.",
    remedy: OTHER_CODEC,
    spark: { error: "not a gzip file" },
    duckdb: { error: "Input is invalid/unsupported GZIP stream" },
    polars: { error: "invalid gzip header" },
  },
  "empty-compressed-values": {
    cause: "a version 2 page of nulls says that it is compressed, and holds no stream",
    rule: "A compressed section is a stream of its codec, even if it is empty.",
    remedy: REWRITE,
  },
};

const PAGES: Record<string, PropertyText> = {
  "split-floats": { cause: "it is encoded with BYTE_STREAM_SPLIT", remedy: OTHER_ENCODING, spark: SPLIT_IN_SPARK },
  "split-integers": {
    cause: "its integers are encoded with BYTE_STREAM_SPLIT",
    remedy: OTHER_ENCODING,
    spark: SPLIT_IN_SPARK,
    duckdb: SPLIT_IN_DUCKDB,
  },
  "split-fixed-bytes": {
    cause: "its FIXED_LEN_BYTE_ARRAY values are encoded with BYTE_STREAM_SPLIT",
    remedy: OTHER_ENCODING,
    spark: SPLIT_IN_SPARK,
    duckdb: SPLIT_IN_DUCKDB,
    polars: { error: '"ByteStreamSplit"-encoded…not yet supported' },
  },
  "delta-fixed-bytes": {
    cause: "its FIXED_LEN_BYTE_ARRAY values are encoded with DELTA_BYTE_ARRAY",
    remedy: OTHER_ENCODING,
    polars: { error: '"DeltaByteArray"-encoded…not yet supported' },
  },
  "alp-encoding": {
    cause: "it is encoded with ALP, a recent addition to the format",
    remedy: OTHER_ENCODING,
    spark: { error: "Required field 'encoding' was not present" },
    pyarrow: { error: "Unknown encoding type" },
    duckdb: INVALID_THRIFT,
    polars: POLARS_RANGE,
  },
  "unknown-encoding": {
    cause: "a page's encoding is newer than the readers",
    remedy: OTHER_ENCODING,
    spark: { error: "Required field 'encoding' was not present" },
    pyarrow: { error: "Unknown encoding type" },
    duckdb: INVALID_THRIFT,
    polars: POLARS_RANGE,
  },
  "dictionary-booleans": {
    cause: "its booleans are encoded with a dictionary",
    remedy: "write the column with PLAIN or RLE",
    spark: { error: "Dictionary encoding not supported for type: BOOLEAN" },
    pyarrow: { error: "Dictionary encoding not implemented for boolean type" },
    polars: { error: "Decoding Boolean …Dictionary…not yet supported" },
  },
  "bit-packed-levels": {
    cause: "its levels are in the deprecated BIT_PACKED encoding",
    remedy: REWRITE,
    spark: { error: "Unsupported encoding: BIT_PACKED", setting: ROW_BY_ROW },
    pyarrow: { shows: "nulls in other rows", sometimes: true },
    duckdb: { error: "Out of buffer" },
    polars: { error: "The number of bytes declared in v1 def levels is higher than the page size" },
  },
  "unpadded-miniblock": {
    cause: "the last miniblock of a delta-encoded page is not padded to its full size",
    rule: "The last miniblock that has values is padded to its full size.",
    remedy: REWRITE,
    spark: END_OF_FILE,
    pyarrow: END_OF_STREAM,
    duckdb: { error: "Out of buffer" },
    polars: { error: "Not enough bytes for all bitpacked values in delta encoding" },
  },
  "irregular-delta-block": {
    cause: "its delta blocks do not hold a multiple of 128 values",
    rule: DELTA_RULE,
    remedy: REWRITE,
    pyarrow: { error: "the number of values in a block must be multiple of 128" },
    polars: { error: "assertion `left == right` failed" },
  },
  "irregular-miniblock": {
    cause: "its delta miniblocks do not hold a multiple of 32 values",
    rule: DELTA_RULE,
    remedy: REWRITE,
    pyarrow: { error: "the number of values in a …block must be multiple of" },
    duckdb: { error: "invalid block sizes for DELTA_BINARY_PACKED" },
    polars: { error: "assertion `left == right` failed" },
  },
  "wide-deltas": {
    cause: "its deltas are packed in more bits than its type has",
    rule: "Deltas wrap around, and take no more bits than their type.",
    remedy: REWRITE,
    pyarrow: { error: "delta bit width larger than integer bit width" },
  },
  "spare-deltas": {
    cause: "a delta-encoded page counts more values than its header does",
    rule: "A delta header counts the page's values.",
    remedy: REWRITE,
  },
  "carried-prefix": {
    cause: "a DELTA_BYTE_ARRAY page's first value shares a prefix with the page before, as parquet-mr did before 1.8",
    rule: "Each page is decoded by itself.",
    remedy: REWRITE,
    pyarrow: { error: "prefix length too large in DELTA_BYTE_ARRAY" },
    duckdb: { error: "DELTA_BYTE_ARRAY - prefix is out of range" },
    polars: { error: "range end index … out of range for slice" },
  },
  "unneeded-levels": {
    cause: "a version 2 page stores levels that its column cannot have",
    rule: "A column has definition levels only if it can be null or empty, and repetition levels only if it repeats.",
    remedy: REWRITE,
  },
  "mislabelled-compression": {
    cause: "its version 2 pages are compressed but say that they are not, as pyarrow's did before 3",
    rule: "is_compressed is false only for a page whose values are not compressed.",
    remedy: "read it with pyarrow, which knows of the bug, and write it again",
    spark: { error: "ParquetDecodingException: Failed to read", sometimes: true },
    duckdb: { shows: "the compressed bytes as if they were values", sometimes: true },
    polars: { error: "V2 Page Header reported incorrect decompressed size" },
  },
  "unpadded-run": {
    cause: "the last bit-packed run of a page's values is cut short",
    rule: RUN_RULE,
    remedy: REWRITE,
    spark: END_OF_FILE,
  },
  "unpadded-levels": {
    cause: "the last bit-packed run of a page's levels is cut short",
    rule: RUN_RULE,
    remedy: REWRITE,
    spark: END_OF_FILE,
    pyarrow: { error: "Number of decoded rep / def levels do not match num_values", sometimes: true },
  },
  "empty-run": {
    cause: "a page has a run of no items",
    rule: "A run has at least one item.",
    remedy: REWRITE,
    pyarrow: { error: ["Unexpected end of stream", "Number of decoded rep / def levels do not match num_values"] },
  },
  "missing-run": {
    cause: "a page's dictionary indices take no bits, and have no run",
    rule: "Dictionary indices are a bit width and then runs.",
    remedy: REWRITE,
    pyarrow: END_OF_STREAM,
    duckdb: { error: "Out of buffer", sometimes: true },
  },
  "spare-level-bytes": { cause: "a page has bytes after its last run", rule: PADDING_RULE, remedy: REWRITE },
  "spare-value-bytes": { cause: "a page has bytes after its last value", rule: PADDING_RULE, remedy: REWRITE },
  "mislabelled-dictionary": {
    cause: "its dictionary page calls its own encoding RLE_DICTIONARY",
    rule: "A dictionary page's encoding is PLAIN.",
    remedy: REWRITE,
    spark: { error: "RLE_DICTIONARY does not support dictionary" },
    pyarrow: { error: "only plain dictionary encoding has been implemented" },
  },
  "index-page": {
    cause: "it has an INDEX_PAGE",
    remedy: REWRITE,
    duckdb: INVALID_THRIFT,
    polars: POLARS_RANGE,
  },
  "unknown-page-type": {
    cause: "it has a page of a type that is newer than the readers",
    remedy: REWRITE,
    spark: { error: "Required field 'type' was not present" },
    duckdb: INVALID_THRIFT,
    polars: POLARS_RANGE,
  },
  "long-page-header": {
    cause: "a page's header is larger than 16 MiB",
    remedy: "write the column without statistics",
    pyarrow: { error: "Deserializing page header failed" },
  },
};

export const PROPERTIES: Record<string, PropertyText> = { ...TYPES, ...SCHEMA, ...FOOTER, ...CODECS, ...PAGES };
