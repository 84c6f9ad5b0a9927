#pragma once

#include "format/chunk.hpp"
#include "format/trailer.hpp"

namespace underlay {

/// Writers put 0 for "none", and no structure can begin inside the magic.
inline std::optional<Span> statedSpan(int64_t offset, int64_t length) {
  if (offset < static_cast<int64_t>(kMagicBytes) || length <= 0) return std::nullopt;
  return Span{static_cast<uint64_t>(offset), static_cast<uint64_t>(offset) + static_cast<uint64_t>(length)};
}

/// A chunk's pages begin with the earlier of the two that it points at.
inline Span statedPages(int64_t dataPageOffset, int64_t dictionaryPageOffset, int64_t storedSize) {
  const auto fromData = statedSpan(dataPageOffset, storedSize);
  const auto fromDictionary = statedSpan(dictionaryPageOffset, storedSize);
  if (fromData && fromDictionary) return fromData->start < fromDictionary->start ? *fromData : *fromDictionary;
  return fromData.value_or(fromDictionary.value_or(Span{}));
}

/// The members of a Chunk that point into the file.
struct ChunkPlaces {
  Span span;
  std::optional<Span> columnIndex;
  std::optional<Span> offsetIndex;
  /// Empty if its length is not stated.
  std::optional<Span> bloomFilter;
  int64_t fileOffset = 0;
  int64_t dataPageOffset = 0;

  bool operator==(const ChunkPlaces&) const = default;
};

ChunkPlaces placesOf(const Chunk& chunk);
/// The same from the ColumnChunk that `bytes` begin with, several times as quickly. False leaves to readColumnChunk one
/// that is encrypted, in another file, damaged or unusual.
bool skimPlaces(Bytes bytes, ChunkPlaces& places);

}  // namespace underlay
