#include "analysis/column_summary.hpp"

namespace underlay {

void ColumnSummary::add(const Chunk& chunk) {
  storedBytes += static_cast<uint64_t>(std::max<int64_t>(chunk.storedSize, 0));
  uncompressedBytes += static_cast<uint64_t>(std::max<int64_t>(chunk.uncompressedSize, 0));
  values += static_cast<uint64_t>(std::max<int64_t>(chunk.numValues, 0));
  const auto place = std::ranges::lower_bound(codecs, chunk.codec);
  if (chunk.hasMetadata && (place == codecs.end() || *place != chunk.codec)) codecs.insert(place, chunk.codec);
  encodings |= chunk.encodings;
  hasPageIndex |= chunk.offsetIndex.has_value();
  hasBloomFilter |= chunk.bloomOffset.has_value();
  isEncrypted |= chunk.encrypted();
  const Statistics statistics = readStatistics(chunk.statistics);
  const Bounds stored = storedBounds(statistics);
  nulls = nulls && stored.nulls ? std::optional(*nulls + *stored.nulls) : std::nullopt;
  // A chunk of nothing but nulls has no bounds, and that does not make the column's bounds unknown.
  const bool isAllNull = chunk.hasMetadata && stored.nulls.value_or(0) == static_cast<uint64_t>(chunk.numValues);
  if (isAllNull && !stored.min && !stored.max) return;
  const Bounds trusted = trustedBounds(file_, column, statistics, &chunk);
  if (whyBoundsUnreliable.empty()) whyBoundsUnreliable = trusted.whyUnreliable;
  if (boundedChunks_++ == 0) {
    merged_ = trusted;
    firstStored_ = stored;
  }
  widen(merged_.min, trusted.min, true);
  widen(merged_.max, trusted.max, false);
  if (chunk.decryptedMetadata.owner) owners_.push_back(chunk.decryptedMetadata.owner);
}

void ColumnSummary::widen(std::optional<Bytes>& bound, const std::optional<Bytes>& other, bool isMinimum) const {
  if (bound && (!other || (compare(orderOf(column), *other, *bound) < 0) == isMinimum)) bound = other;
}

}  // namespace underlay
