#pragma once

#include <cstdint>
#include <optional>

#include "prune/pruning.hpp"

namespace underlay {

enum class SizeDiscovery : uint8_t { Head, Known, Suffix };

/// Range coalescing: ranges at most this far apart become one request. Absent, only those that overlap do.
using Gap = std::optional<uint64_t>;

inline constexpr uint32_t kMaxConnections = 1024;

/// How a reader goes about a query.
struct Strategy {
  SizeDiscovery size = SizeDiscovery::Head;
  /// The first read, from the file's end.
  uint64_t tail = 8;
  Gap gap = {};
  uint32_t connections = 1;
  Pruning prune = {};
  /// Fetch only the probed blocks of a Bloom filter.
  bool bloomBlocks = false;
  /// Fetch the condition's columns, then only the pages with matching rows.
  bool conditionFirst = false;

  // Only the models of engines have these.
  uint64_t longestMerge = UINT64_MAX;
  bool mergesRowGroups = true;
  /// Pages that came with the footer are fetched again.
  bool forgetsTail = false;
  /// Chunks come in the buffers of duckdb_buffers.hpp, and a run is condition-first where DuckDB's would be.
  bool asDuckDb = false;

  bool operator==(const Strategy&) const = default;
};

/// The options that the user has set, which override a preset and are not searched.
struct Choices {
  std::optional<SizeDiscovery> size;
  std::optional<uint64_t> tail;
  std::optional<Gap> gap;
  std::optional<uint32_t> connections;
  std::optional<Pruning> prune;
  std::optional<bool> bloomBlocks;
  std::optional<bool> conditionFirst;

  Strategy over(Strategy base) const {
    base.size = size.value_or(base.size);
    base.tail = tail.value_or(base.tail);
    base.gap = gap.value_or(base.gap);
    base.connections = connections.value_or(base.connections);
    base.prune = prune.value_or(base.prune);
    base.bloomBlocks = bloomBlocks.value_or(base.bloomBlocks);
    base.conditionFirst = conditionFirst.value_or(base.conditionFirst);
    return base;
  }
};

struct Network {
  uint64_t latencyUs = 20'000;
  /// Bytes a second on each connection; 0 is unlimited.
  uint64_t bandwidth = 100'000'000;

  uint64_t transferUs(uint64_t bytes) const {
    constexpr uint64_t kSecond = 1'000'000;
    return bandwidth == 0 ? 0 : bytes / bandwidth * kSecond + (bytes % bandwidth * kSecond + bandwidth - 1) / bandwidth;
  }
  /// The bytes that take as long as one wait.
  uint64_t breakEven() const {
    constexpr double kEndless = 1ULL << 53;
    const double bytes = static_cast<double>(latencyUs) * static_cast<double>(bandwidth) / 1e6;
    return static_cast<uint64_t>(bandwidth == 0 || bytes > kEndless ? kEndless : bytes);
  }
};

}  // namespace underlay
