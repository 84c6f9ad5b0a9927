// Advice on Bloom filters that are there, but of the wrong size.

#include "analysis/advise/filter_rules.hpp"

#include <bit>
#include <cmath>

#include "analysis/advise/remedies.hpp"
#include "text/format.hpp"

namespace underlay::advise {
namespace {

/// The distinct values in a filter, from how full it is, with room for the error of a sample.
uint64_t distinctAtMost(const ColumnSample& sample) {
  const ColumnSample::Filter& filter = sample.filter;
  // Each value sets one bit in each of a block's eight words.
  const auto places = static_cast<double>(filter.bits) / 8;
  const double fill = std::min(static_cast<double>(filter.bitsSet) / static_cast<double>(filter.bits), 0.999);
  const double seen = -places * std::log1p(-fill);
  const double distinct = (seen + 3 * std::sqrt(seen) + 3) * static_cast<double>(filter.bytes) / places;
  const uint64_t known = usesDictionary(sample.encoding) ? sample.dictionaryEntries : sample.chunkSlots;
  return std::max<uint64_t>(std::min(static_cast<uint64_t>(distinct), known), 1);
}

struct Misfits {
  Columns columns;
  std::vector<remedies::FilterSize> sizes;
  std::vector<Evidence> evidence;
  uint64_t bytes = 0;
  uint64_t saving = 0;

  void add(const Review& review, const ColumnSample& sample, uint64_t distinct, const std::string& fact) {
    const uint32_t column = sample.chunk.column;
    const uint64_t stored = review.totals.sizes().columns[column][SizePart::BloomFilter].stored;
    columns.push_back(column);
    sizes.push_back({column, distinct});
    bytes += stored;
    saving += stored - std::min(stored, bloomFilterBytes(distinct) * review.column(column).withBloomFilter);
    if (evidence.size() == kMaxEvidence) return;
    const double fill = 100 * static_cast<double>(sample.filter.bitsSet) / static_cast<double>(sample.filter.bits);
    evidence.push_back({format("{}: a filter of {} has {:.1f}% of its bits set, {}", review.nameOf(column),
                               byteSize(sample.filter.bytes), fill, fact),
                        paths::bloomFilter(sample.chunk)});
  }
  void fill(const Review& review, Advice& advice) {
    advice.remedies = remedies::bloomFilters(review, sizes);
    advice.columns = std::move(columns);
    advice.evidence = std::move(evidence);
  }
};

}  // namespace

uint64_t bloomFilterBytes(uint64_t distinct) {
  constexpr double kBytesPerValue = 1.2102;  // -1 / ln(1 - 0.01^(1/8))
  return std::bit_ceil(std::max<uint64_t>(static_cast<uint64_t>(kBytesPerValue * static_cast<double>(distinct)), 32));
}

void adviseOnBloomFilters(Review& review) {
  Misfits saturated;
  Misfits oversized;
  for (const ColumnSample& sample : review.samples) {
    const ColumnSample::Filter& filter = sample.filter;
    if (filter.bits == 0) continue;
    if (filter.falsePositives >= 0.25 && sample.chunkSlots >= 1000) {
      const uint64_t distinct = usesDictionary(sample.encoding) ? sample.dictionaryEntries : sample.chunkSlots;
      saturated.add(review, sample, distinct,
                    format("and admits {:.0f}% of absent values", 100 * filter.falsePositives));
    } else if (const uint64_t distinct = distinctAtMost(sample); 4 * bloomFilterBytes(distinct) <= filter.bytes) {
      oversized.add(review, sample, distinct, format("by at most {}", plural(distinct, "distinct value")));
    }
  }
  if (!saturated.columns.empty()) {
    saturated.fill(
        review,
        review.add("saturated-bloom-filter", "A Bloom filter is saturated",
                   format("The filters of {} hold more values than they were sized for. Readers fetch them, and still "
                          "cannot skip the row group.",
                          review.namesOf(saturated.columns)),
                   0.25));
  }
  if (oversized.saving >= 32'000 && review.share(oversized.saving) >= 0.05) {
    Advice& advice = review.add("oversized-bloom-filter", "A Bloom filter is oversized",
                                format("The filters of {} take {}, and were sized for far more values than they hold.",
                                       review.namesOf(oversized.columns), byteSize(oversized.bytes)),
                                review.share(oversized.saving));
    advice.estimates.push_back({Estimate::Measure::FileBytes, review.size(), review.size() - oversized.saving});
    oversized.fill(review, advice);
  }
}

}  // namespace underlay::advise
