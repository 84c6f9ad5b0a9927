#include "analysis/advise/decision.hpp"

#include "text/format.hpp"

namespace underlay::advise {
namespace {

using trial::WriterName;

/// A file is worth rewriting for its size alone if that leaves at most this share of it, and saves this much.
constexpr double kWorthRewriting = 0.95;
constexpr uint64_t kWorthSaving = 64'000;
constexpr double kWorthRegrouping = 0.98;
/// A layout that disturbs less is preferred unless it reads this many times as much.
constexpr double kTolerableRead = 1.2;
constexpr uint64_t kSmallestWorthSorting = 16'000;

bool lacksPageIndex(const Review& review) {
  return std::ranges::none_of(review.totals.columns(), &ColumnTotals::withPageIndex);
}

/// Sorting changes what a pipeline must do, and filters add to every write; the others are one option each.
int disturbance(const Candidate& candidate, const Candidate& least) {
  const Arrangement& arrangement = *candidate.rewrite.arrangement;
  return (arrangement.sortColumn ? 8 : 0) + (candidate.features.newFilters.empty() ? 0 : 4) +
         (arrangement.groupRows != least.rewrite.arrangement->groupRows ? 2 : 0) +
         (candidate.features.pageIndex != least.features.pageIndex ? 1 : 0);
}

std::vector<Features> featuresToTry(const Review& review, const Study& study, const Query& query,
                                    const Reader& reader) {
  std::vector<Features> all{{.pageIndex = review.wishes.pageIndex}};
  const Pruning uses = reader.preset.strategy.prune;
  const WriterName writer = study.writer().name;
  if (study.judgedColumns().empty()) return all;
  if (uses.pageIndex && writer == WriterName::Pyarrow && lacksPageIndex(review)) all.push_back({.pageIndex = true});
  Columns lacking = filterableColumns(query, study);
  std::erase_if(lacking, [&](uint32_t column) { return review.column(column).withBloomFilter > 0; });
  if (!uses.bloom || writer == WriterName::Polars || lacking.empty()) return all;
  for (size_t at = 0, count = all.size(); at < count; ++at) all.push_back({all[at].pageIndex, lacking});
  return all;
}

const Candidate& bestForReading(const std::vector<Candidate>& candidates) {
  const auto bytesOf = [](const Candidate& each) { return each.read.neededBytes; };
  const Candidate* best = &*std::ranges::min_element(candidates, {}, bytesOf);
  const double tolerable = kTolerableRead * bytesOf(*best);
  for (const Candidate& each : candidates) {
    if (bytesOf(each) > tolerable) continue;
    const int more = disturbance(each, candidates[0]) - disturbance(*best, candidates[0]);
    if (more < 0 || (more == 0 && each.rewrite.fileBytes < best->rewrite.fileBytes)) best = &each;
  }
  return *best;
}

}  // namespace

std::string modelName(const Reader& reader) {
  const Network network;
  // An unnamed reader uses every sound bound, which no one engine does.
  return format("{}{}, {} ms a request, {}/s",
                reader.isNamed ? reader.preset.title : "A reader that prunes by statistics",
                reader.assumesMatches ? " if each row group that it opens holds a match" : "", network.latencyUs / 1000,
                byteSize(network.bandwidth));
}

Decision decide(const Review& review, const Study& study, const Query& query, const Reader& reader) {
  const auto candidateOf = [&](const Features& features, Rewrite rewrite) {
    SimulatedRead read = simulateRead(review, study, rewrite, query, reader.preset.strategy);
    return Candidate{features, std::move(rewrite), std::move(read)};
  };
  Decision decision;
  const std::vector<Features> featureSets = featuresToTry(review, study, query, reader);
  for (const Arrangement& arrangement : study.arrangements()) {
    for (const Features& features : featureSets)
      decision.candidates.push_back(candidateOf(features, smallestRewrite(review, study, arrangement, features)));
  }
  const Candidate& least = decision.candidates[0];
  const Candidate* smallest = &least;
  for (const Candidate& each : decision.candidates) {
    if (!each.rewrite.arrangement->sortColumn && each.rewrite.fileBytes < smallest->rewrite.fileBytes) smallest = &each;
  }
  decision.smallestBytes = smallest->rewrite.fileBytes;

  const bool isForReading = !study.judgedColumns().empty();
  const Candidate* chosen = &least;
  if (isForReading && review.size() >= kSmallestWorthSorting) chosen = &bestForReading(decision.candidates);
  if (!isForReading && real(decision.smallestBytes) < kWorthRegrouping * real(least.rewrite.fileBytes))
    chosen = smallest;

  // Where the layout changes anyway, the codec and encodings are judged against the present ones in the new layout.
  const bool isRewrittenAnyway = (isForReading && chosen != &least) || review.wishes.groupRows;
  const Candidate& fallback = isRewrittenAnyway ? *chosen : least;
  Rewrite faithful = faithfulRewrite(review, study, *fallback.rewrite.arrangement, fallback.features);
  const uint64_t before = isRewrittenAnyway ? faithful.fileBytes : review.size();
  const uint64_t after = chosen->rewrite.fileBytes;
  decision.changesStorage = real(after) <= kWorthRewriting * real(before) && after + kWorthSaving <= before;
  decision.chosen = decision.changesStorage ? *chosen : candidateOf(fallback.features, std::move(faithful));
  return decision;
}

}  // namespace underlay::advise
