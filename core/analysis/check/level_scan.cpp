// Compiled for speed: it runs for every level.
#include "analysis/check/level_scan.hpp"

namespace underlay::check {
namespace {

uint64_t digest(uint64_t hash, const DecodedPage& page, const SchemaNode& group) {
  constexpr uint64_t kFnvPrime = 0x100000001b3ULL;
  for (uint32_t slot = 0; slot < page.slots; ++slot) {
    const uint8_t repetition = page.repetition.data != nullptr ? page.repetition.data[slot] : 0;
    if (repetition > group.maxRepetition) continue;
    hash = (hash + 1 + (repetition << 8) + std::min(page.definition.data[slot], group.maxDefinition)) * kFnvPrime;
    hash ^= hash >> 32;
  }
  return hash;
}

}  // namespace

const SchemaNode* groupSharedWithNext(const Schema& schema, uint32_t column) {
  const SchemaNode* group = &schema.column(column);
  while (group->parent != nullptr && group->firstColumn + group->columnCount == column + 1) group = group->parent;
  return group->maxDefinition > 0 ? group : nullptr;
}

LevelScan::LevelScan(const Schema& schema, uint32_t column)
    : shared_{column > 0 ? groupSharedWithNext(schema, column - 1) : nullptr, groupSharedWithNext(schema, column)},
      elementLevels_(schema.column(column).maxRepetition + 1) {
  for (const SchemaNode* node = &schema.column(column); node->parent != nullptr; node = node->parent) {
    if (node->isRepeated()) elementLevels_[node->maxRepetition] = node->maxDefinition;
  }
}

std::optional<uint32_t> LevelScan::firstImpossible(const DecodedPage& page) {
  for (size_t side = 0; side < shared_.size(); ++side) {
    if (shared_[side] != nullptr) shapes[side] = digest(shapes[side], page, *shared_[side]);
  }
  if (page.repetition.data == nullptr) return std::nullopt;
  uint8_t previous = previousDefinition_;
  for (uint32_t slot = 0; slot < page.slots; ++slot) {
    const uint8_t definition = page.definition.data[slot];
    if (std::min(previous, definition) < elementLevels_[page.repetition.data[slot]]) return slot;
    previous = definition;
  }
  previousDefinition_ = previous;
  return std::nullopt;
}

}  // namespace underlay::check
