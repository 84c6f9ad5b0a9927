#pragma once

#include "format/spec/encryption.hpp"
#include "format/spec/schema.hpp"

/// The footer: the file, its row groups and their column chunks.
namespace underlay::spec {

inline constexpr FieldSpec kKeyValueFields[] = {
    {1, "key", kString, kRequired, "The note's name."},
    {2, "value", kString, kOptional, "The note's text. An absent value differs from an empty one."},
};
inline constexpr StructSpec kKeyValue{"KeyValue", "A note left by the writer.", kKeyValueFields};

inline constexpr FieldSpec kSizeStatisticsFields[] = {
    {1, "unencoded_byte_array_data_bytes", kSize64, kOptional, "The total length of the byte arrays once decoded."},
    {2, "repetition_level_histogram", listOf(kI64), kOptional, "How often each repetition level occurs, from 0 up."},
    {3, "definition_level_histogram", listOf(kI64), kOptional, "How often each definition level occurs, from 0 up."},
};
inline constexpr StructSpec kSizeStatistics{"SizeStatistics", "Lets a reader size its memory before decoding.",
                                            kSizeStatisticsFields};

inline constexpr FieldSpec kBoundingBoxFields[] = {
    {1, "xmin", kDouble, kRequired, "The western edge. When above xmax, the box crosses the antimeridian."},
    {2, "xmax", kDouble, kRequired, "The eastern edge."},
    {3, "ymin", kDouble, kRequired, "The southern edge."},
    {4, "ymax", kDouble, kRequired, "The northern edge."},
    {5, "zmin", kDouble, kOptional, "The lowest height."},
    {6, "zmax", kDouble, kOptional, "The greatest height."},
    {7, "mmin", kDouble, kOptional, "The least measure."},
    {8, "mmax", kDouble, kOptional, "The greatest measure."},
};
inline constexpr StructSpec kBoundingBox{"BoundingBox", "A box around every shape in the chunk.", kBoundingBoxFields};

inline constexpr FieldSpec kGeospatialStatisticsFields[] = {
    {1, "bbox", structOf(kBoundingBox), kOptional, ""},
    {2, "geospatial_types", listOf(kI32), kOptional, "The WKB type codes of the shapes present; empty when unknown."},
};
inline constexpr StructSpec kGeospatialStatistics{"GeospatialStatistics", "Lets a spatial query skip this chunk.",
                                                  kGeospatialStatisticsFields};

inline constexpr FieldSpec kPageEncodingStatsFields[] = {
    {1, "page_type", enumOf(kPageTypes), kRequired, "The kind of page counted."},
    {2, "encoding", enumOf(kEncodings), kRequired, "The encoding counted."},
    {3, "count", kI32, kRequired, "How many such pages the chunk has."},
};
inline constexpr StructSpec kPageEncodingStats{"PageEncodingStats", "How many pages have one type and encoding.",
                                               kPageEncodingStatsFields};

inline constexpr FieldSpec kColumnMetaDataFields[] = {
    {1, "type", enumOf(kTypes), kRequired, "How values are stored; repeats the schema."},
    {2, "encodings", listOf(enumOf(kEncodings)), kRequired,
     "The encodings used by the chunk's values and levels. Each page header has the last word."},
    {3, "path_in_schema", listOf(kString), kRequired, "The names from the top of the schema down to this column."},
    {4, "codec", enumOf(kCodecs), kRequired, "How page bodies are compressed."},
    {5, "num_values", kI64, kRequired, "Entries in all data pages, nulls included."},
    {6, "total_uncompressed_size", kSize64, kRequired, "The size of all pages, with their headers, once decompressed."},
    {7, "total_compressed_size", kSize64, kRequired,
     "The stored size of all pages with their headers: the length of a request for this chunk."},
    {8, "key_value_metadata", listOf(structOf(kKeyValue)), kOptional, "The writer's notes on this chunk."},
    {9, "data_page_offset", kOffset, kRequired,
     "Where the first data page starts. Some writers point it at the dictionary page."},
    {10, "index_page_offset", kOffset, kOptional, "Where an index page would start; readers ignore it."},
    {11, "dictionary_page_offset", kOffset, kOptional,
     "Where the dictionary page starts. Some writers put 0 for none."},
    {12, "statistics", structOf(kStatistics), kOptional, ""},
    {13, "encoding_stats", listOf(structOf(kPageEncodingStats)), kOptional,
     "Counts of pages by encoding, which show whether every page uses the dictionary."},
    {14, "bloom_filter_offset", kOffset, kOptional, "Where the chunk's Bloom filter starts."},
    {15, "bloom_filter_length", kSize32, kOptional,
     "The size of the Bloom filter with its header, so that one request fetches it."},
    {16, "size_statistics", structOf(kSizeStatistics), kOptional, ""},
    {17, "geospatial_statistics", structOf(kGeospatialStatistics), kOptional, ""},
};
inline constexpr StructSpec kColumnMetaData{"ColumnMetaData", "Where a chunk's pages are, and how they were written.",
                                            kColumnMetaDataFields};

inline constexpr FieldSpec kColumnChunkFields[] = {
    {1, "file_path", kString, kOptional, "The other file that holds the chunk; used by summary files."},
    {2, "file_offset", kOffset, kRequired, "Deprecated. Writers disagree on what it points at, so readers ignore it."},
    {3, "meta_data", structOf(kColumnMetaData), kOptional, ""},
    {4, "offset_index_offset", kOffset, kOptional, "Where the chunk's OffsetIndex starts."},
    {5, "offset_index_length", kSize32, kOptional, "The size of the OffsetIndex."},
    {6, "column_index_offset", kOffset, kOptional, "Where the chunk's ColumnIndex starts."},
    {7, "column_index_length", kSize32, kOptional, "The size of the ColumnIndex."},
    {8, "crypto_metadata", structOf(kColumnCryptoMetaData), kOptional, ""},
    {9, "encrypted_column_metadata", kBinary, kOptional,
     "The chunk's ColumnMetaData, encrypted with the column's key since statistics reveal values."},
};
inline constexpr StructSpec kColumnChunk{"ColumnChunk", "Describes one column's values within one row group.",
                                         kColumnChunkFields};

inline constexpr FieldSpec kSortingColumnFields[] = {
    {1, "column_idx", kI32, kRequired, "The column's index among the leaves."},
    {2, "descending", kBool, kRequired, "Whether the largest value comes first."},
    {3, "nulls_first", kBool, kRequired, "Whether nulls come before the values."},
};
inline constexpr StructSpec kSortingColumn{"SortingColumn", "One column by which the rows are sorted.",
                                           kSortingColumnFields};

inline constexpr FieldSpec kRowGroupFields[] = {
    {1, "columns", listOf(structOf(kColumnChunk)), kRequired, "One entry a column, in the schema's order."},
    {2, "total_byte_size", kSize64, kRequired, "The uncompressed size of all its chunks."},
    {3, "num_rows", kI64, kRequired, "Rows in this row group."},
    {4, "sorting_columns", listOf(structOf(kSortingColumn)), kOptional,
     "The order that the rows are said to be in, most significant column first."},
    {5, "file_offset", kOffset, kOptional,
     "Where its first page starts. Some writers get it wrong, so readers go by the chunks."},
    {6, "total_compressed_size", kSize64, kOptional, "The stored size of all its chunks."},
    {7, "ordinal", kI16, kOptional, "Its position in the file, which encryption authenticates."},
};
inline constexpr StructSpec kRowGroup{"RowGroup", "Describes a run of rows, stored as one chunk for each column.",
                                      kRowGroupFields};

inline constexpr StructSpec kTypeDefinedOrder{"TypeDefinedOrder", "Bounds follow the order of the column's type."};
inline constexpr StructSpec kIEEE754TotalOrder{
    "IEEE754TotalOrder", "Bounds follow the total order of floats: -0 is below +0, and NaN has a place."};
inline constexpr StructSpec kInt96TimestampOrder{"Int96TimestampOrder",
                                                 "Bounds of INT96 go by day, then by nanosecond."};

inline constexpr FieldSpec kColumnOrderFields[] = {
    {1, "TYPE_ORDER", structOf(kTypeDefinedOrder), kOptional, ""},
    {2, "IEEE_754_TOTAL_ORDER", structOf(kIEEE754TotalOrder), kOptional, ""},
    {3, "INT96_TIMESTAMP_ORDER", structOf(kInt96TimestampOrder), kOptional, ""},
};
inline constexpr StructSpec kColumnOrder{"ColumnOrder", "The order in which one column's bounds were found.",
                                         kColumnOrderFields, true};

inline constexpr FieldSpec kFileMetaDataFields[] = {
    {1, "version", kI32, kRequired, "1 or 2; readers treat them alike. It says nothing of the pages' version."},
    {2, "schema", listOf(structOf(kSchemaElement)), kRequired,
     "The tree of fields, flattened depth first. The first element is the root."},
    {3, "num_rows", kI64, kRequired, "Rows in the file."},
    {4, "row_groups", listOf(structOf(kRowGroup)), kRequired,
     "One entry a row group. It grows with row groups times columns, and is most of a large footer."},
    {5, "key_value_metadata", listOf(structOf(kKeyValue)), kOptional,
     "The writer's notes, such as its own form of the schema."},
    {6, "created_by", kString, kOptional, "The writer and its version, by which readers work around known faults."},
    {7, "column_orders", listOf(structOf(kColumnOrder)), kOptional,
     "One entry a column. Without it, min_value and max_value have no defined meaning."},
    {8, "encryption_algorithm", structOf(kEncryptionAlgorithm), kOptional,
     "The cipher of a file whose columns are encrypted but whose footer is not."},
    {9, "footer_signing_key_metadata", kBinary, kOptional, "Tells a key service which key signed the footer."},
};
inline constexpr StructSpec kFileMetaData{"FileMetaData",
                                          "The table of contents: the schema, and where every column chunk lies. It "
                                          "comes last because a writer knows the offsets only then.",
                                          kFileMetaDataFields};

}  // namespace underlay::spec
