#include "bytes/code_table.hpp"

namespace underlay::check {
namespace {

using enum FaultKind;
using enum Severity;
using enum Spoils;

/// Every code of the core. CMake copies the first two columns to code_names.inc, for the compiler to check codes by,
/// so a change to the other columns recompiles this file alone.
constexpr Rule kCodeTable[] = {
    // The code of a Fault that is given none
    {"damaged", Damaged, Error, Values, "Every structure can be decoded."},
    // The file and its footer
    {"not-parquet", Damaged, Error, Values, "A Parquet file begins and ends with PAR1, or with PARE."},
    {"no-footer", Damaged, Error, Values, "A file ends with its footer, the footer's length and the magic."},
    {"bad-magic", Damaged, Error, Nothing, "A file begins with the same magic that it ends with."},
    {"bad-footer-length", Damaged, Error, Values, "The footer fits between the opening magic and the trailer."},
    {"joined-files", Damaged, Error, Values, "A file has one footer, whose offsets count from its first byte."},
    {"bad-thrift", Damaged, Error, Nothing, "Metadata is well formed in Thrift's compact protocol."},
    {"bad-varint", Damaged, Error, Nothing, "A varint has at most ten bytes."},
    {"truncated", Damaged, Error, Nothing, "A structure ends within the bytes that it is given."},
    {"missing-field", Damaged, Error, Nothing, "Every required field is present."},
    {"bad-row-group", Damaged, Error, Values, "A row group says how many rows it has."},
    {"missing-chunk", Damaged, Error, Values, "A row group has a chunk for each column of the schema."},
    {"extra-chunk", Damaged, Error, Values, "A row group has no more chunks than the schema has columns."},
    {"type-mismatch", Damaged, Error, Values, "A chunk has the physical type of its column."},
    {"path-mismatch", Damaged, Error, Nothing, "A chunk's path_in_schema is its column's path."},
    {"chunk-out-of-bounds", Damaged, Error, Values, "A chunk lies between the opening magic and the footer."},
    {"out-of-bounds", Damaged, Error, Nothing, "An index or filter lies between the opening magic and the footer."},
    {"overlap", Damaged, Error, Nothing, "No byte belongs to two chunks, indexes or filters."},
    {"false-row-count", Damaged, Error, Nothing, "The file's num_rows is the sum of its row groups'."},
    {"bad-column-orders", Damaged, Error, Nothing, "column_orders has one entry for each column."},
    {"bad-module", Damaged, Error, Values, "An encrypted module is a length, a nonce, the ciphertext and its tag."},
    {"bad-tag", Damaged, Error, Values, "An encrypted module matches its authentication tag."},
    {"missing-path", Damaged, Warning, Nothing, "path_in_schema is required, though most readers go by position."},
    {"spare-footer-bytes", Damaged, Warning, Nothing, "The footer's length covers FileMetaData and nothing more."},
    {"external-chunk", Unsupported, Note, Nothing,
     "Only a summary file, such as _metadata, describes chunks of other files."},
    // The schema
    {"bad-schema", Damaged, Error, Values, "The schema is one tree, and each leaf has a physical type."},
    {"bad-annotation", Damaged, Error, Nothing, "A logical type annotates only what the specification allows it to."},
    {"annotations-disagree", Damaged, Warning, Nothing, "converted_type says the same as logicalType."},
    {"irregular-nesting", Damaged, Warning, Nothing,
     "Lists and maps have the shapes that the specification gives, and groups have fields."},
    {"boolean-repetition", Damaged, Warning, Nothing, "A required field's repetition_type is an enum, not a boolean."},
    {"bad-name", Damaged, Warning, Nothing, "A field's name is UTF-8, and differs from its siblings'."},
    {"unknown-annotation", Damaged, Note, Nothing,
     "A column with an unknown logical type is read by its physical type."},
    // Pages
    {"bad-page-header", Damaged, Error, Values,
     "Each page begins with a whole PageHeader, where the page before it ends."},
    {"page-out-of-bounds", Damaged, Error, Values, "A page ends within its chunk."},
    {"checksum-mismatch", Damaged, Error, Values, "A page's crc is the CRC-32 of its stored body."},
    {"decompression", Damaged, Error, Values,
     "A page's body expands, by the chunk's codec, to uncompressed_page_size."},
    {"bad-encoding", Damaged, Error, Values, "Levels and values are well formed in an encoding that suits their type."},
    {"too-few-values", Damaged, Error, Values, "A page holds as many levels and values as its header says."},
    {"bad-level", Damaged, Error, Values,
     "Levels stay within the column's maximum, and continue only lists that exist."},
    {"levels-disagree", Damaged, Error, Values, "The columns of one group agree on its nulls and its lists' lengths."},
    {"missing-dictionary", Damaged, Error, Values, "Dictionary-encoded pages follow a dictionary page."},
    {"misplaced-dictionary", Damaged, Error, Values, "A chunk has at most one dictionary page, which comes first."},
    {"bad-dictionary-index", Damaged, Error, Values, "A dictionary index is below the number of entries."},
    {"value-count-mismatch", Damaged, Error, Values, "A chunk's pages hold num_values values in all."},
    {"row-count-mismatch", Damaged, Error, Values, "Every chunk of a row group holds that group's num_rows."},
    {"false-page-counts", Damaged, Error, Values,
     "A version 2 page holds whole rows, and its header counts its rows and nulls."},
    {"chunk-overrun", Damaged, Error, Nothing,
     "total_compressed_size covers all of a chunk's pages, headers included."},
    {"invalid-utf8", Damaged, Error, Values,
     "Values of STRING, ENUM and JSON, and a Variant's strings and keys, are UTF-8."},
    {"bad-variant", Damaged, Error, Values,
     "A Variant is well formed, and its shredded columns do not contradict each other."},
    {"bad-wkb", Damaged, Error, Values, "Values of GEOMETRY and GEOGRAPHY are well-known binary."},
    {"value-out-of-range", Damaged, Warning, Nothing, "Values fit their logical type's width, precision or day."},
    {"understated-chunk", Damaged, Warning, Nothing,
     "total_compressed_size covers the dictionary's header, which parquet-mr before 1.2.9 left out."},
    {"miscounted-page", Damaged, Warning, Nothing,
     "A version 2 header counts rows rather than values, and does not leave its nulls uncounted."},
    {"spare-chunk-bytes", Damaged, Warning, Nothing, "A chunk holds pages and nothing more."},
    {"wrong-page-offset", Damaged, Warning, Nothing, "data_page_offset points at the first data page."},
    {"wrong-page-size", Damaged, Warning, Nothing,
     "A page that is not compressed has equal stored and uncompressed sizes."},
    {"wrong-total-size", Damaged, Note, Nothing,
     "total_uncompressed_size is the sum of the pages' headers and uncompressed bodies."},
    {"unlisted-encoding", Damaged, Note, Nothing, "A chunk's encodings lists the encoding of every page."},
    {"unknown-page", Damaged, Note, Nothing, "A page that holds neither values nor a dictionary is skipped."},
    // Metadata about the data
    {"false-bounds", Damaged, Error, Statistics, "No value lies below a stated minimum or above a stated maximum."},
    {"bad-bounds", Damaged, Error, Statistics,
     "A bound is a value of its column's type, and a minimum is not above its maximum."},
    {"false-null-count", Damaged, Error, Statistics, "A null count is the number of nulls."},
    {"false-nan-count", Damaged, Error, Statistics, "A NaN count is the number of NaN values."},
    {"false-null-page", Damaged, Error, Nothing, "null_pages is true only for a page that holds nothing but nulls."},
    {"false-boundary-order", Damaged, Error, Nothing, "The pages' bounds rise or fall as boundary_order says."},
    {"false-sort-order", Damaged, Error, Statistics, "Rows are in the order that sorting_columns gives."},
    {"false-encoding-stats", Damaged, Error, Nothing,
     "A chunk that encoding_stats calls dictionary-encoded has no other pages."},
    {"bad-offset-index", Damaged, Error, Nothing,
     "An OffsetIndex gives each data page's offset, size and first row, and those pages begin rows."},
    {"bad-column-index", Damaged, Error, Nothing, "Each list of a ColumnIndex has one entry for each data page."},
    {"bad-bloom-filter", Damaged, Error, Nothing,
     "A Bloom filter is a header and whole 32-byte blocks, of bloom_filter_length in all."},
    {"bloom-filter-miss", Damaged, Error, Nothing, "A Bloom filter admits every value of its chunk."},
    {"false-bounding-box", Damaged, Error, Statistics,
     "Every position of a geometry lies within its chunk's bounding box."},
    {"false-geometry-types", Damaged, Error, Statistics,
     "geospatial_types is empty, or lists the type of every geometry."},
    {"false-level-histogram", Damaged, Error, Nothing, "A level histogram counts the entries of each level."},
    {"unreliable-bounds", Damaged, Warning, Statistics,
     "Bounds follow the column's order. Readers that follow the specification ignore these."},
    {"inexact-bounds", Damaged, Warning, Statistics, "A bound that is marked exact is a value that occurs."},
    {"nan-bound", Damaged, Warning, Statistics, "NaN is left out of bounds."},
    {"inflated-null-count", Damaged, Warning, Statistics, "A null count counts each null once."},
    {"miscounted-levels", Damaged, Warning, Nothing,
     "In a histogram of two levels, each count is right, and not only their sum."},
    {"negative-count", Damaged, Warning, Statistics, "A count that is not known is left out, rather than negative."},
    {"false-unencoded-size", Damaged, Warning, Nothing,
     "unencoded_byte_array_data_bytes is the sum of the values' lengths."},
    {"uncounted-nan", Damaged, Note, Nothing, "Bounds say nothing of NaN, so nan_count should say that there is some."},
    {"bloom-negative-zero", Damaged, Note, Nothing,
     "0.0 equals -0.0 but hashes differently, so readers must probe for both."},
    {"unknown-bloom-filter", Damaged, Note, Nothing,
     "A Bloom filter of an unknown algorithm, hash or compression is ignored."},
    // A file in its table
    {"bad-log", Damaged, Error, Nothing, "A table's log, metadata and manifests are whole and well formed."},
    {"schema-conflict", Damaged, Error, Nothing, "Every file stores a column in the table's type for it."},
    {"wider-than-table", Damaged, Warning, Nothing,
     "A file's integers are no wider than the table's, or readers must cast them."},
    {"missing-file", Damaged, Error, Nothing, "Every file that the log lists as live exists."},
    {"wrong-file-size", Damaged, Error, Nothing, "A live file has the size that the log gives it."},
    {"repeated-file", Damaged, Error, Nothing, "The log lists a live file once."},
    {"false-log-statistics", Damaged, Error, Nothing, "The log's row count, bounds and null counts hold for the file."},
    {"false-partition-value", Damaged, Error, Nothing, "Every row of a file belongs to the file's partition."},
    {"bad-partition-value", Damaged, Error, Nothing, "A partition's value has the type of its column."},
    {"uneven-partitions", Damaged, Error, Nothing, "Every file lies under the same partition keys, in the same order."},
    {"orphan-file", Damaged, Note, Nothing,
     "A data file in a table's folder is live, or belongs to an earlier version."},
    // Damage that only reading rows or `recover` meets
    {"unplaced-rows", Damaged},
    {"unplanned-read", Damaged},
    {"zero-fill", Damaged},
    {"needs-sibling", Damaged},
    {"sibling-does-not-fit", Damaged},
    {"sibling-differs", Damaged},
    {"ambiguous-pages", Damaged},
    {"only-suspect-rows", Damaged},
    {"nothing-to-recover", Damaged},
    // What a valid file may need
    {"over-limit", Unsupported},
    {"out-of-memory", Unsupported},
    {"unsupported-codec", Unsupported},
    {"unsupported-encoding", Unsupported},
    {"unsupported-variant", Unsupported},
    {"unsupported-geometry", Unsupported},
    {"unsupported-type", Unsupported},
    {"unsupported-cipher", Unsupported},
    {"cipher-failure", Unsupported},
    {"missing-key", Unsupported},
    {"wrong-key", Unsupported},
    {"missing-aad-prefix", Unsupported},
    {"wrong-aad-prefix", Unsupported},
    {"encrypted-recovery", Unsupported},
    // Requests
    {"malformed-request", Misuse},
    {"bad-request", Misuse},
    {"bad-option", Misuse},
    {"bad-size", Misuse},
    {"bad-offset", Misuse},
    {"bad-key", Misuse},
    {"bad-condition", Misuse},
    {"bad-column", Misuse},
    {"unknown-column", Misuse},
    {"ambiguous-column", Misuse},
    {"unknown-path", Misuse},
    {"unknown-preset", Misuse},
    {"needs-run", Misuse},
    {"empty-sibling", Misuse},
    {"not-open", Misuse},
    {"reopened", Misuse},
    // A bug in Underlay
    {"internal", Internal},
};
static_assert(std::ranges::equal(kCodeTable, kCodeNames, {}, &Rule::code, &CodeName::name));

}  // namespace

std::span<const Rule> codeTable() { return kCodeTable; }

const Rule& ruleOf(Code code) { return kCodeTable[kCodeTable[code.index()].text.empty() ? 0 : code.index()]; }

std::string_view nameOf(Severity severity) {
  constexpr std::string_view kNames[] = {"error", "warning", "note"};
  return kNames[static_cast<size_t>(severity)];
}

}  // namespace underlay::check

namespace underlay {

std::string_view Code::name() const { return check::kCodeTable[index_].code; }
FaultKind Code::kind() const { return check::kCodeTable[index_].kind; }

}  // namespace underlay
