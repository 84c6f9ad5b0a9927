#include "analysis/advise/read_model.hpp"

#include <cmath>

#include "analysis/advise/filter_rules.hpp"

namespace underlay::advise {

Columns filterableColumns(const Query& query, const Study& study) {
  Columns columns;
  if (!query.condition) return columns;
  for (const uint32_t column : study.judgedColumns()) {
    const auto isAnswered = [&](const Predicate& predicate) {
      return predicate.column->firstColumn == column && whyBloomCannotAnswer(predicate).empty();
    };
    if (std::ranges::any_of(query.condition->predicates, isAnswered)) columns.push_back(column);
  }
  return columns;
}

SimulatedRead simulateRead(const Review& review, const Study& study, const Rewrite& rewrite, const Query& query,
                           const Strategy& strategy) {
  using Kind = RequestedRange::Kind;
  const Arrangement& arrangement = *rewrite.arrangement;
  const double allRows = real(review.file.numRows());
  const double allGroups = std::ceil(allRows / real(arrangement.groupRows));
  const Columns filtered = filterableColumns(query, study);
  const bool probes = strategy.prune.bloom && !filtered.empty() && std::ranges::all_of(filtered, [&](uint32_t each) {
                        return rewrite.columns[each].filterValues > 0;
                      });
  const bool skipsPages = strategy.prune.pageIndex && rewrite.pageIndex && query.condition;
  const trial::Reach reach =
      strategy.prune.statistics ? arrangement.groups : trial::Reach{allGroups, allRows, allGroups, allRows};
  const double rows = probes ? reach.filteredRows : reach.rows;
  const double pageRows = skipsPages ? std::min(arrangement.pages.rows * rows / std::max(reach.rows, 1.0), rows) : rows;

  SimulatedRead read{.plan = {strategy, Network{}},
                     .neededBytes = real(rewrite.footerBytes),
                     .rowGroups = std::round(probes ? reach.filteredPieces : reach.pieces),
                     .share = pageRows / allRows};
  // Nothing fixes where the row groups that are read would lie, so they come first, and their indexes last.
  std::vector<RequestedRange> indexes;
  std::vector<RequestedRange> data;
  const uint64_t size = rewrite.fileBytes;
  double offset = 0;
  const auto request = [&](std::vector<RequestedRange>& list, double bytes, Kind kind, ChunkId chunk) {
    const Span span{rounded(offset), rounded(offset + bytes)};
    if (!span.empty()) list.push_back({span, kind, chunk});
    read.neededBytes += bytes;
  };
  for (uint32_t group = 0; group < read.rowGroups; ++group) {
    for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
      const ColumnChoice& choice = rewrite.columns[column];
      const double chunk = choice.bytes * rows / allRows / read.rowGroups;
      const double dictionary =
          choice.outcome == nullptr ? 0 : std::min(choice.outcome->dictionary[choice.compression] / allGroups, chunk);
      if (std::ranges::binary_search(query.columns, column))
        request(data, dictionary + (chunk - dictionary) * pageRows / rows, Kind::Chunk, {group, column});
      offset += chunk;
    }
  }
  for (uint32_t group = 0; group < reach.pieces && (probes || skipsPages); ++group) {
    for (const uint32_t column : query.columns) {
      const ColumnChoice& choice = rewrite.columns[column];
      const bool isProbed = probes && std::ranges::contains(filtered, column);
      const double filter = isProbed ? real(bloomFilterBytes(choice.filterValues)) : 0;
      const double bytes = filter + (skipsPages ? choice.indexBytes / allGroups : 0);
      request(indexes, bytes, isProbed ? Kind::BloomFilter : Kind::OffsetIndex, {group, column});
      offset += bytes;
    }
  }

  Plan& plan = read.plan;
  const auto fromEnd = [&](uint64_t bytes, Kind kind) {
    plan.addRound(Phase::Footer, sortedRanges({{{size - std::min(size, bytes), size}, kind}}));
  };
  if (strategy.size == SizeDiscovery::Head) plan.addRound(Phase::Footer, sortedRanges({{{}, Kind::Size}}));
  fromEnd(strategy.tail, Kind::Tail);
  fromEnd(rewrite.footerBytes + kTrailerBytes, Kind::Footer);
  plan.addRound(Phase::Index, sortedRanges(std::move(indexes)));
  plan.addRound(Phase::Data, sortedRanges(std::move(data)));
  return read;
}

}  // namespace underlay::advise
