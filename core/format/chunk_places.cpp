// Compiled for speed: it runs for every chunk.
#include "format/chunk_places.hpp"

#include "format/spec/footer.hpp"
#include "thrift/skim.hpp"

namespace underlay {
namespace {

int64_t integerOrZero(Bytes value) { return value.empty() ? 0 : Cursor(value).zigzag(); }

bool isAbsentOrListOf(Bytes value, thrift::Wire element) {
  return value.empty() || static_cast<thrift::Wire>(value[0] & 15) == element;
}

}  // namespace

ChunkPlaces placesOf(const Chunk& chunk) {
  ChunkPlaces places{chunk.span, chunk.columnIndex, chunk.offsetIndex, {}, chunk.fileOffset, chunk.dataPageOffset};
  if (chunk.bloomOffset) places.bloomFilter = {*chunk.bloomOffset, *chunk.bloomOffset + chunk.bloomLength.value_or(0)};
  return places;
}

bool skimPlaces(Bytes bytes, ChunkPlaces& places) {
  using spec::kColumnChunk;
  using spec::kColumnMetaData;
  thrift::FieldPlaces outer;
  thrift::FieldPlaces inner;
  if (thrift::skimStruct(bytes, outer, kColumnChunk["meta_data"] / 16, inner) == 0 ||
      !outer.find(bytes, kColumnChunk["file_path"]).empty() ||
      !isAbsentOrListOf(inner.find(bytes, kColumnMetaData["encodings"]), thrift::Wire::I32) ||
      !isAbsentOrListOf(inner.find(bytes, kColumnMetaData["encoding_stats"]), thrift::Wire::Struct))
    return false;
  const auto ofChunk = [&](int32_t key) { return integerOrZero(outer.find(bytes, key)); };
  const auto ofMetadata = [&](int32_t key) { return integerOrZero(inner.find(bytes, key)); };
  places.fileOffset = ofChunk(kColumnChunk["file_offset"]);
  places.dataPageOffset = ofMetadata(kColumnMetaData["data_page_offset"]);
  places.span = statedPages(places.dataPageOffset, ofMetadata(kColumnMetaData["dictionary_page_offset"]),
                            ofMetadata(kColumnMetaData["total_compressed_size"]));
  places.columnIndex =
      statedSpan(ofChunk(kColumnChunk["column_index_offset"]), ofChunk(kColumnChunk["column_index_length"]));
  places.offsetIndex =
      statedSpan(ofChunk(kColumnChunk["offset_index_offset"]), ofChunk(kColumnChunk["offset_index_length"]));
  places.bloomFilter.reset();
  if (const auto bloom = statedSpan(ofMetadata(kColumnMetaData["bloom_filter_offset"]), 1)) {
    const auto length = static_cast<int32_t>(ofMetadata(kColumnMetaData["bloom_filter_length"]));
    places.bloomFilter = {bloom->start, bloom->start + static_cast<uint64_t>(std::max(length, 0))};
  }
  return true;
}

}  // namespace underlay
