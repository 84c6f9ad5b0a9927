#include "analysis/sizes/breakdown.hpp"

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

uint64_t Breakdown::stored() const {
  uint64_t sum = 0;
  for (const ByteCount& byteCount : parts) sum += byteCount.stored;
  return sum;
}

}  // namespace underlay
