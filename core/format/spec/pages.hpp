#pragma once

#include "format/spec/common.hpp"

/// Page headers, the page index and Bloom filter headers.
namespace underlay::spec {

inline constexpr FieldSpec kDataPageHeaderFields[] = {
    {1, "num_values", kI32, kRequired,
     "Entries in the page, nulls included. In a repeated column this is more than its rows."},
    {2, "encoding", enumOf(kEncodings), kRequired, "How the values are encoded."},
    {3, "definition_level_encoding", enumOf(kEncodings), kRequired,
     "How the definition levels are encoded, if the column has any."},
    {4, "repetition_level_encoding", enumOf(kEncodings), kRequired,
     "How the repetition levels are encoded, if the column has any."},
    {5, "statistics", structOf(kStatistics), kOptional, ""},
};
inline constexpr StructSpec kDataPageHeader{
    "DataPageHeader", "Describes a version 1 data page, whose levels and values are compressed together.",
    kDataPageHeaderFields};

inline constexpr StructSpec kIndexPageHeader{"IndexPageHeader", "Reserved for a kind of page that was never defined."};

inline constexpr FieldSpec kDictionaryPageHeaderFields[] = {
    {1, "num_values", kI32, kRequired, "Entries in the dictionary."},
    {2, "encoding", enumOf(kEncodings), kRequired, "How the entries are encoded; both legal names mean PLAIN."},
    {3, "is_sorted", kBool, kOptional, "Whether the entries are in ascending order."},
};
inline constexpr StructSpec kDictionaryPageHeader{
    "DictionaryPageHeader", "Describes the page of distinct values that data pages refer to by index.",
    kDictionaryPageHeaderFields};

inline constexpr FieldSpec kDataPageHeaderV2Fields[] = {
    {1, "num_values", kI32, kRequired, "Entries in the page, nulls included."},
    {2, "num_nulls", kI32, kRequired, "Entries that have no stored value."},
    {3, "num_rows", kI32, kRequired, "Rows in the page. A version 2 page never splits a row."},
    {4, "encoding", enumOf(kEncodings), kRequired, "How the values are encoded."},
    {5, "definition_levels_byte_length", kSize32, kRequired, "The size of the definition levels."},
    {6, "repetition_levels_byte_length", kSize32, kRequired, "The size of the repetition levels."},
    {7, "is_compressed", kBool, kOptional, "Whether the values use the chunk's codec; true when absent."},
    {8, "statistics", structOf(kStatistics), kOptional, ""},
};
inline constexpr StructSpec kDataPageHeaderV2{
    "DataPageHeaderV2", "Describes a version 2 data page, whose levels stay uncompressed ahead of its values.",
    kDataPageHeaderV2Fields};

inline constexpr FieldSpec kPageHeaderFields[] = {
    {1, "type", enumOf(kPageTypes), kRequired, "The kind of page."},
    {2, "uncompressed_page_size", kSize32, kRequired, "The size of the body once decompressed."},
    {3, "compressed_page_size", kSize32, kRequired,
     "The size of the body as stored: the distance from the end of this header to the next."},
    {4, "crc", kChecksum, kOptional,
     "The CRC-32 of the stored body, written as a signed number. It does not cover this header."},
    {5, "data_page_header", structOf(kDataPageHeader), kOptional, ""},
    {6, "index_page_header", structOf(kIndexPageHeader), kOptional, ""},
    {7, "dictionary_page_header", structOf(kDictionaryPageHeader), kOptional, ""},
    {8, "data_page_header_v2", structOf(kDataPageHeaderV2), kOptional, ""},
};
inline constexpr StructSpec kPageHeader{"PageHeader",
                                        "Says what kind of page follows and how long it is. It has no length of its "
                                        "own: a reader parses it to find its end.",
                                        kPageHeaderFields};

inline constexpr FieldSpec kPageLocationFields[] = {
    {1, "offset", kOffset, kRequired, "Where the page's header starts."},
    {2, "compressed_page_size", kSize32, kRequired, "The stored size of the page, here with its header."},
    {3, "first_row_index", kI64, kRequired, "The page's first row, counted within the row group."},
};
inline constexpr StructSpec kPageLocation{"PageLocation", "Where one data page lies, and its first row.",
                                          kPageLocationFields};

inline constexpr FieldSpec kOffsetIndexFields[] = {
    {1, "page_locations", listOf(structOf(kPageLocation)), kRequired,
     "One entry a data page; the dictionary page is left out."},
    {2, "unencoded_byte_array_data_bytes", listOf(kSize64), kOptional,
     "For each page, the total length of its byte arrays once decoded."},
};
inline constexpr StructSpec kOffsetIndex{
    "OffsetIndex", "Lists a chunk's data pages, so that a reader can go to a row without walking every header.",
    kOffsetIndexFields};

inline constexpr FieldSpec kColumnIndexFields[] = {
    {1, "null_pages", listOf(kBool), kRequired,
     "For each page, whether it holds only nulls; its bounds are then placeholders."},
    {2, "min_values", listOf(kBound), kRequired, "For each page, a lower bound."},
    {3, "max_values", listOf(kBound), kRequired, "For each page, an upper bound."},
    {4, "boundary_order", enumOf(kBoundaryOrders), kRequired,
     "Whether the bounds rise or fall from page to page, which allows a binary search."},
    {5, "null_counts", listOf(kI64), kOptional, "For each page, how many values are null."},
    {6, "repetition_level_histograms", listOf(kI64), kOptional,
     "For each page in turn, how often each repetition level occurs."},
    {7, "definition_level_histograms", listOf(kI64), kOptional,
     "For each page in turn, how often each definition level occurs."},
    {8, "nan_counts", listOf(kI64), kOptional, "For each page, how many values are NaN."},
};
inline constexpr StructSpec kColumnIndex{
    "ColumnIndex", "The bounds of each of a chunk's data pages, so that a reader can skip pages.", kColumnIndexFields};

inline constexpr StructSpec kSplitBlockAlgorithm{"SplitBlockAlgorithm",
                                                 "A value sets eight bits, all in one block of 32 bytes."};
inline constexpr StructSpec kXxHash{"XxHash", "XXH64 with seed 0."};
inline constexpr StructSpec kUncompressed{"Uncompressed", "The bitset is stored as it is."};

inline constexpr FieldSpec kBloomFilterAlgorithmFields[] = {
    {1, "BLOCK", structOf(kSplitBlockAlgorithm), kOptional, ""},
};
inline constexpr StructSpec kBloomFilterAlgorithm{"BloomFilterAlgorithm", "How a hash picks its bits.",
                                                  kBloomFilterAlgorithmFields, true};

inline constexpr FieldSpec kBloomFilterHashFields[] = {
    {1, "XXHASH", structOf(kXxHash), kOptional, ""},
};
inline constexpr StructSpec kBloomFilterHash{"BloomFilterHash", "How values are hashed.", kBloomFilterHashFields, true};

inline constexpr FieldSpec kBloomFilterCompressionFields[] = {
    {1, "UNCOMPRESSED", structOf(kUncompressed), kOptional, ""},
};
inline constexpr StructSpec kBloomFilterCompression{"BloomFilterCompression", "How the bitset is stored.",
                                                    kBloomFilterCompressionFields, true};

inline constexpr FieldSpec kBloomFilterHeaderFields[] = {
    {1, "numBytes", kSize32, kRequired, "The size of the bitset."},
    {2, "algorithm", structOf(kBloomFilterAlgorithm), kRequired, ""},
    {3, "hash", structOf(kBloomFilterHash), kRequired, ""},
    {4, "compression", structOf(kBloomFilterCompression), kRequired, ""},
};
inline constexpr StructSpec kBloomFilterHeader{"BloomFilterHeader", "Describes the bitset that follows.",
                                               kBloomFilterHeaderFields};

}  // namespace underlay::spec
