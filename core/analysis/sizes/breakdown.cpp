#include "analysis/sizes/breakdown.hpp"

#include <array>

namespace underlay {
namespace {

struct Names {
  const char* code;
  const char* label;
};

constexpr std::array<Names, kSizeParts> kNames{{
    {"dictionary", "dictionary"},
    {"data_pages", "data pages"},
    {"page_headers", "page headers"},
    {"levels", "levels"},
    {"values", "values"},
    {"levels_and_values", "levels and values"},
    {"page_index", "page index"},
    {"bloom_filter", "Bloom filter"},
    {"metadata_copy", "copy of metadata"},
    {"footer", "footer"},
    {"key_value_metadata", "key-value metadata"},
    {"magic", "magic and footer length"},
    {"encrypted", "encrypted"},
    {"damaged", "damaged"},
    {"unclaimed", "unclaimed"},
}};

}  // namespace

std::string_view codeOf(SizePart part) { return kNames[static_cast<size_t>(part)].code; }
std::string_view labelOf(SizePart part) { return kNames[static_cast<size_t>(part)].label; }

ByteCount& Breakdown::operator[](SizePart part) {
  for (ByteCount& byteCount : parts_) {
    if (byteCount.part == part) return byteCount;
  }
  // The footer, the dictionary and the data pages.
  parts_.reserve(3);
  return parts_.emplace_back(part);
}

const ByteCount& Breakdown::operator[](SizePart part) const {
  static const ByteCount kNone;
  for (const ByteCount& byteCount : parts_) {
    if (byteCount.part == part) return byteCount;
  }
  return kNone;
}

ByteCount* Breakdown::count(SizePart part, uint64_t stored, uint64_t uncompressed) {
  if (stored == 0 && uncompressed == 0) return nullptr;
  ByteCount& byteCount = (*this)[part];
  const bool isFirst = byteCount.stored == 0 && stored > 0;
  byteCount.stored += stored;
  byteCount.uncompressed += uncompressed;
  return isFirst ? &byteCount : nullptr;
}

void Breakdown::add(SizePart part, uint64_t stored, PathOfChunk pathOf, ChunkId chunk) {
  if (ByteCount* begun = count(part, stored, stored)) {
    begun->pathOfChunk = pathOf;
    begun->chunk = chunk;
  }
}

void Breakdown::remove(SizePart part) {
  std::erase_if(parts_, [&](const ByteCount& byteCount) { return byteCount.part == part; });
}

uint64_t Breakdown::stored() const {
  uint64_t sum = 0;
  for (const ByteCount& byteCount : parts_) sum += byteCount.stored;
  return sum;
}

}  // namespace underlay
