/** What the format's terms mean, for someone who meets one for the first time. Longer terms come before their parts. */
export const GLOSSARY: Record<string, string> = {
  "definition level":
    "A small number stored for each value of a column that can be null. It counts the optional or repeated fields on the way to the value that are present, so at its maximum the value is there, and below that something is null or empty.",
  "repetition level":
    "A small number stored for each value inside a list. 0 begins a new row, and a higher number says which enclosing list the value continues.",
  "row group":
    "A run of rows whose columns are stored together. It is the unit that readers skip, and share among threads.",
  "column chunk": "All of one column's values in one row group, stored as consecutive pages.",
  "dictionary page": "A chunk's distinct values, stored once. Its data pages then hold only positions in this list.",
  "dictionary index": "A value's position in the chunk's dictionary page, stored in place of the value.",
  "page index":
    "An optional table near the footer, with each page's place, first row and bounds. It lets a reader skip pages inside a chunk.",
  ColumnIndex: "The half of the page index that has each page's minimum, maximum and count of nulls.",
  OffsetIndex: "The half of the page index that has each page's place in the file, and its first row.",
  "Bloom filter":
    "A compact set of hashes of a chunk's values. It can prove that a value is absent, but can only say that one may be present.",
  "data page": "A piece of a column chunk that is encoded and compressed on its own: the least that a reader decodes.",
  footer:
    "The metadata at the end of the file: the schema, and each column chunk's place, size and statistics. A reader fetches it first.",
  bounds: "The minimum and maximum that a writer states for a chunk or a page. A value outside them cannot be there.",
  "predicate pushdown": "Using metadata to rule out rows before they are fetched. It is also called pruning.",
  "range coalescing": "Fetching nearby ranges in one request, with the unwanted bytes between them, to save a wait.",
  "suffix range": "An HTTP request for the last bytes of an object, which works without knowing its size.",
  latency: "The wait between sending a request and getting its first byte.",
  Thrift: "The binary format of Parquet's metadata. Each field is a header with its number and type, and then a value.",
  varint: "An integer in seven bits a byte, lowest first. A byte's top bit says that another byte follows.",
  zigzag: "A way to store a signed integer so that small ones stay short: 0, −1, 1, −2 become 0, 1, 2, 3.",
  "bit-packed": "Stored in a fixed number of bits each, with no padding between values.",
  RLE: "Run-length encoding: a value that repeats is stored once, with a count.",
  codec: "The general compressor, such as Snappy or Zstandard, that is applied to each page after it is encoded.",
  "CRC-32": "A checksum of a page's stored bytes. It is optional, and many writers leave it out.",
};
