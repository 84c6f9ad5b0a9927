#include "analysis/advise/read_model.hpp"

#include <cmath>

#include "analysis/advise/filter_rules.hpp"
#include "simulate/duckdb_buffers.hpp"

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
      strategy.prune.statistics ? arrangement.groups : trial::Reach::ofAll(allRows, real(arrangement.groupRows));
  const double rows = probes ? reach.filteredRows : reach.rows;
  const double pageRows = skipsPages ? std::min(arrangement.pages.rows * rows / std::max(reach.rows, 1.0), rows) : rows;
  const bool readsFirst = strategy.asDuckDb && hasFirstFilter(query);
  const double passingShare = readsFirst ? std::min(reach.passingRows / std::max(rows, 1.0), 1.0) : 1;

  SimulatedRead read{.plan = {strategy, Network{}},
                     .neededBytes = real(rewrite.footerBytes),
                     .rowGroups = std::round(probes ? reach.filteredPieces : reach.pieces),
                     .share = pageRows / allRows};
  // Nothing fixes where the row groups that are read would lie, so they come first, and their indexes last.
  std::vector<RequestedRange> indexes;
  std::vector<RequestedRange> first;
  std::vector<RequestedRange> data;
  const uint64_t size = rewrite.fileBytes;
  double offset = 0;
  const auto nextBytes = [&](double bytes) { return Span{rounded(offset), rounded(offset + bytes)}; };
  const auto request = [&](std::vector<RequestedRange>& list, Span span, Kind kind, ChunkId chunk) {
    if (!span.empty()) list.push_back({span, kind, chunk});
    read.neededBytes += real(span.size());
  };
  for (uint32_t group = 0; group < read.rowGroups; ++group) {
    std::vector<Span> spans;
    for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
      const ColumnChoice& choice = rewrite.columns[column];
      const double chunk = choice.bytes * rows / allRows / read.rowGroups;
      const double dictionary =
          choice.outcome == nullptr ? 0 : std::min(choice.outcome->dictionary[choice.compression] / allGroups, chunk);
      if (std::ranges::binary_search(query.columns, column))
        spans.push_back(nextBytes(dictionary + (chunk - dictionary) * pageRows / rows));
      offset += chunk;
    }
    const bool passes = group + 0.5 < passingShare * read.rowGroups;
    const std::vector<Span> tested = readsFirst ? duckDbBuffers(query, spans, true, size) : std::vector<Span>();
    if (strategy.asDuckDb) spans = duckDbBuffers(query, spans, false, size);
    for (const Span span : tested) first.push_back({span, Kind::Chunk, {group, 0}});
    for (const Span span : passes ? spans : tested) request(data, span, Kind::Chunk, {group, 0});
  }
  for (uint32_t group = 0; group < reach.pieces && (probes || skipsPages); ++group) {
    for (const uint32_t column : query.columns) {
      const ColumnChoice& choice = rewrite.columns[column];
      const bool isProbed = probes && std::ranges::contains(filtered, column);
      const double filter = isProbed ? real(bloomFilterBytes(choice.filterValues)) : 0;
      const double bytes = filter + (skipsPages ? choice.indexBytes / allGroups : 0);
      request(indexes, nextBytes(bytes), isProbed ? Kind::BloomFilter : Kind::OffsetIndex, {group, column});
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
  plan.addRound(Phase::Data, sortedRanges(std::move(first)));
  plan.addRound(Phase::Data, sortedRanges(std::move(data)));
  return read;
}

}  // namespace underlay::advise
