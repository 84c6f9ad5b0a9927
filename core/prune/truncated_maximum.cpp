#include "prune/truncated_maximum.hpp"

namespace underlay {

bool mayTruncateWithoutRounding(const File& file, size_t length) {
  constexpr size_t kShortestTruncation = 8;
  // These round up, or never truncate.
  for (const std::string_view name : {"parquet-mr", "parquet-cpp", "parquet-rs", "duckdb", "polars", "fastparquet"}) {
    if (file.writer().name().starts_with(name)) return false;
  }
  return length >= kShortestTruncation;
}

Verdict allowingTruncatedMaximum(Verdict verdict, const Predicate& predicate) {
  const std::optional<Bytes>& max = verdict.bounds.max;
  if (verdict.mayMatch || !max || predicate.order != Order::Lexical || max->size() == predicate.column->valueWidth())
    return verdict;
  const size_t next = predicate.endpointsBelow(*max);
  if (next == predicate.endpoints.size() || !asText(Bytes(predicate.endpoints[next].value)).starts_with(asText(*max)))
    return verdict;
  return {.mayMatch = true, .why = "its maximum may have been truncated without rounding up", .bounds = verdict.bounds};
}

}  // namespace underlay
