#include "analysis/check/rules.hpp"

#include <algorithm>

namespace underlay::check {
namespace {

using enum Severity;

constexpr Rule kRules[] = {
    // The file and its footer
    {"not-parquet", Error, Spoils::Values, "A Parquet file begins and ends with PAR1, or with PARE."},
    {"no-footer", Error, Spoils::Values, "A file ends with its footer, the footer's length and the magic."},
    {"bad-magic", Error, Spoils::Nothing, "A file begins with the same magic that it ends with."},
    {"bad-footer-length", Error, Spoils::Values, "The footer fits between the opening magic and the trailer."},
    {"joined-files", Error, Spoils::Values, "A file has one footer, whose offsets count from its first byte."},
    {"bad-thrift", Error, Spoils::Nothing, "Metadata is well formed in Thrift's compact protocol."},
    {"bad-varint", Error, Spoils::Nothing, "A varint has at most ten bytes."},
    {"truncated", Error, Spoils::Nothing, "A structure ends within the bytes that it is given."},
    {"missing-field", Error, Spoils::Nothing, "Every required field is present."},
    {"bad-row-group", Error, Spoils::Values, "A row group says how many rows it has."},
    {"missing-chunk", Error, Spoils::Values, "A row group has a chunk for each column of the schema."},
    {"extra-chunk", Error, Spoils::Values, "A row group has no more chunks than the schema has columns."},
    {"type-mismatch", Error, Spoils::Values, "A chunk has the physical type of its column."},
    {"path-mismatch", Error, Spoils::Nothing, "A chunk's path_in_schema is its column's path."},
    {"chunk-out-of-bounds", Error, Spoils::Values, "A chunk lies between the opening magic and the footer."},
    {"out-of-bounds", Error, Spoils::Nothing, "An index or filter lies between the opening magic and the footer."},
    {"overlap", Error, Spoils::Nothing, "No byte belongs to two chunks, indexes or filters."},
    {"false-row-count", Error, Spoils::Nothing, "The file's num_rows is the sum of its row groups'."},
    {"bad-column-orders", Error, Spoils::Nothing, "column_orders has one entry for each column."},
    {"bad-module", Error, Spoils::Values, "An encrypted module is a length, a nonce, the ciphertext and its tag."},
    {"bad-tag", Error, Spoils::Values, "An encrypted module matches its authentication tag."},
    {"missing-path", Warning, Spoils::Nothing, "path_in_schema is required, though most readers go by position."},
    {"spare-footer-bytes", Warning, Spoils::Nothing, "The footer's length covers FileMetaData and nothing more."},
    {"external-chunk", Note, Spoils::Nothing,
     "Only a summary file, such as _metadata, describes chunks of other files."},
    // The schema
    {"bad-schema", Error, Spoils::Values, "The schema is one tree, and each leaf has a physical type."},
    {"bad-annotation", Error, Spoils::Nothing, "A logical type annotates only what the specification allows it to."},
    {"annotations-disagree", Warning, Spoils::Nothing, "converted_type says the same as logicalType."},
    {"irregular-nesting", Warning, Spoils::Nothing,
     "Lists and maps have the shapes that the specification gives, and groups have fields."},
    {"boolean-repetition", Warning, Spoils::Nothing, "A required field's repetition_type is an enum, not a boolean."},
    {"bad-name", Warning, Spoils::Nothing, "A field's name is UTF-8, and differs from its siblings'."},
    {"unknown-annotation", Note, Spoils::Nothing,
     "A column with an unknown logical type is read by its physical type."},
    // Pages
    {"bad-page-header", Error, Spoils::Values,
     "Each page begins with a whole PageHeader, where the page before it ends."},
    {"page-out-of-bounds", Error, Spoils::Values, "A page ends within its chunk."},
    {"checksum-mismatch", Error, Spoils::Values, "A page's crc is the CRC-32 of its stored body."},
    {"decompression", Error, Spoils::Values, "A page's body expands, by the chunk's codec, to uncompressed_page_size."},
    {"bad-encoding", Error, Spoils::Values, "Levels and values are well formed in an encoding that suits their type."},
    {"too-few-values", Error, Spoils::Values, "A page holds as many levels and values as its header says."},
    {"bad-level", Error, Spoils::Values,
     "Levels stay within the column's maximum, and continue only lists that exist."},
    {"levels-disagree", Error, Spoils::Values, "The columns of one group agree on its nulls and its lists' lengths."},
    {"missing-dictionary", Error, Spoils::Values, "Dictionary-encoded pages follow a dictionary page."},
    {"misplaced-dictionary", Error, Spoils::Values, "A chunk has at most one dictionary page, which comes first."},
    {"bad-dictionary-index", Error, Spoils::Values, "A dictionary index is below the number of entries."},
    {"value-count-mismatch", Error, Spoils::Values, "A chunk's pages hold num_values values in all."},
    {"row-count-mismatch", Error, Spoils::Values, "Every chunk of a row group holds that group's num_rows."},
    {"false-page-counts", Error, Spoils::Values,
     "A version 2 page holds whole rows, and its header counts its rows and nulls."},
    {"chunk-overrun", Error, Spoils::Nothing, "total_compressed_size covers all of a chunk's pages, headers included."},
    {"invalid-utf8", Error, Spoils::Values,
     "Values of STRING, ENUM and JSON, and a Variant's strings and keys, are UTF-8."},
    {"bad-variant", Error, Spoils::Values,
     "A Variant is well formed, and its shredded columns do not contradict each other."},
    {"bad-wkb", Error, Spoils::Values, "Values of GEOMETRY and GEOGRAPHY are well-known binary."},
    {"damaged", Error, Spoils::Values, "Every structure can be decoded."},
    {"value-out-of-range", Warning, Spoils::Nothing, "Values fit their logical type's width, precision or day."},
    {"understated-chunk", Warning, Spoils::Nothing,
     "total_compressed_size covers the dictionary's header, which parquet-mr before 1.2.9 left out."},
    {"miscounted-page", Warning, Spoils::Nothing,
     "A version 2 header counts rows rather than values, and does not leave its nulls uncounted."},
    {"spare-chunk-bytes", Warning, Spoils::Nothing, "A chunk holds pages and nothing more."},
    {"wrong-page-offset", Warning, Spoils::Nothing, "data_page_offset points at the first data page."},
    {"wrong-page-size", Warning, Spoils::Nothing,
     "A page that is not compressed has equal stored and uncompressed sizes."},
    {"wrong-total-size", Note, Spoils::Nothing,
     "total_uncompressed_size is the sum of the pages' headers and uncompressed bodies."},
    {"unlisted-encoding", Note, Spoils::Nothing, "A chunk's encodings lists the encoding of every page."},
    {"unknown-page", Note, Spoils::Nothing, "A page that holds neither values nor a dictionary is skipped."},
    // Metadata about the data
    {"false-bounds", Error, Spoils::Statistics, "No value lies below a stated minimum or above a stated maximum."},
    {"bad-bounds", Error, Spoils::Statistics,
     "A bound is a value of its column's type, and a minimum is not above its maximum."},
    {"false-null-count", Error, Spoils::Statistics, "A null count is the number of nulls."},
    {"false-nan-count", Error, Spoils::Statistics, "A NaN count is the number of NaN values."},
    {"false-null-page", Error, Spoils::Nothing, "null_pages is true only for a page that holds nothing but nulls."},
    {"false-boundary-order", Error, Spoils::Nothing, "The pages' bounds rise or fall as boundary_order says."},
    {"false-sort-order", Error, Spoils::Statistics, "Rows are in the order that sorting_columns gives."},
    {"false-encoding-stats", Error, Spoils::Nothing,
     "A chunk that encoding_stats calls dictionary-encoded has no other pages."},
    {"bad-offset-index", Error, Spoils::Nothing,
     "An OffsetIndex gives each data page's offset, size and first row, and those pages begin rows."},
    {"bad-column-index", Error, Spoils::Nothing, "Each list of a ColumnIndex has one entry for each data page."},
    {"bad-bloom-filter", Error, Spoils::Nothing,
     "A Bloom filter is a header and whole 32-byte blocks, of bloom_filter_length in all."},
    {"bloom-filter-miss", Error, Spoils::Nothing, "A Bloom filter admits every value of its chunk."},
    {"false-bounding-box", Error, Spoils::Statistics,
     "Every position of a geometry lies within its chunk's bounding box."},
    {"false-geometry-types", Error, Spoils::Statistics,
     "geospatial_types is empty, or lists the type of every geometry."},
    {"false-level-histogram", Error, Spoils::Nothing, "A level histogram counts the entries of each level."},
    {"unreliable-bounds", Warning, Spoils::Statistics,
     "Bounds follow the column's order. Readers that follow the specification ignore these."},
    {"inexact-bounds", Warning, Spoils::Statistics, "A bound that is marked exact is a value that occurs."},
    {"nan-bound", Warning, Spoils::Statistics, "NaN is left out of bounds."},
    {"inflated-null-count", Warning, Spoils::Statistics, "A null count counts each null once."},
    {"miscounted-levels", Warning, Spoils::Nothing,
     "In a histogram of two levels, each count is right, and not only their sum."},
    {"negative-count", Warning, Spoils::Statistics, "A count that is not known is left out, rather than negative."},
    {"false-unencoded-size", Warning, Spoils::Nothing,
     "unencoded_byte_array_data_bytes is the sum of the values' lengths."},
    {"uncounted-nan", Note, Spoils::Nothing, "Bounds say nothing of NaN, so nan_count should say that there is some."},
    {"bloom-negative-zero", Note, Spoils::Nothing,
     "0.0 equals -0.0 but hashes differently, so readers must probe for both."},
    {"unknown-bloom-filter", Note, Spoils::Nothing,
     "A Bloom filter of an unknown algorithm, hash or compression is ignored."},
};

}  // namespace

std::span<const Rule> rules() { return kRules; }

const Rule& ruleOf(std::string_view code) {
  const Rule* found = std::ranges::find(kRules, code, &Rule::code);
  return found != std::end(kRules) ? *found : ruleOf("damaged");
}

std::string_view nameOf(Severity severity) {
  constexpr std::string_view kNames[] = {"error", "warning", "note"};
  return kNames[static_cast<size_t>(severity)];
}

}  // namespace underlay::check
