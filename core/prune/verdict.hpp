#pragma once

#include "filter/condition.hpp"
#include "prune/pruning_rules.hpp"
#include "values/bounds.hpp"

// What one chunk's or page's metadata says of one predicate. Where it is unreliable, the answer is to read.
namespace underlay {

struct Verdict {
  bool mayMatch = true;
  /// A clause, for people.
  std::string_view why;
  Bounds bounds;
  /// Why we would read what an engine's rules skip, as a clause; otherwise empty.
  std::string_view risk = {};
};

Verdict judgeChunk(const File& file, const Chunk& chunk, const Predicate& predicate,
                   PruningRules rules = PruningRules::Cautious);
/// `index` is reliable, and the page has `rows` rows.
Verdict judgePage(const File& file, const ColumnIndex& index, size_t page, uint64_t rows, const Predicate& predicate,
                  PruningRules rules = PruningRules::Cautious);
/// Whether DuckDB or Spark could treat a NaN in this chunk otherwise than the predicate does.
bool enginesMayDifferOnNan(const File& file, const Chunk& chunk, const Predicate& predicate);
/// The warning for a plan that skips something despite a Verdict's `risk`.
std::string riskWarning(std::string_view risk);

/// One value to look for in a Bloom filter.
struct BloomKey {
  std::vector<uint8_t> value;
  uint64_t hash = 0;
};

/// Why no Bloom filter can answer the predicate, as a clause; empty when one can.
std::string_view whyBloomCannotAnswer(const Predicate& predicate);
/// None when no filter can answer.
std::vector<BloomKey> bloomKeys(const Predicate& predicate);

}  // namespace underlay
