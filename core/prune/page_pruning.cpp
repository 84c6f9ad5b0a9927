#include "prune/page_pruning.hpp"

#include "format/listed_page.hpp"
#include "prune/truncated_maximum.hpp"
#include "text/format.hpp"
#include "values/extremes.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

/// What the pages of a ColumnIndex add up to. A member is not set unless every page contributes to it reliably.
struct IndexTotals {
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  std::optional<uint64_t> nulls = 0;
  size_t longestBound = 0;
};

/// Returns how the index contradicts itself, if it does.
std::string_view addUpPages(const File& file, const Chunk& chunk, const PageIndex& index, IndexTotals& totals) {
  const SchemaNode& column = *chunk.column;
  const Order order = orderOf(column);
  const ColumnIndex& stated = *index.bounds;
  Bounds previous;
  bool allHaveBounds = true;
  bool someAreInverted = false;
  for (size_t page = 0; page < stated.nullPages.size(); ++page) {
    const Bounds bounds = trustedBounds(file, column, stated, page);
    if (column.maxRepetition == 0 && bounds.nulls > index.offsets->rowsOf(page, chunk).size())
      return "it counts more nulls than rows in a page";
    totals.nulls = totals.nulls && bounds.nulls ? std::optional(*totals.nulls + *bounds.nulls) : std::nullopt;
    if (stated.nullPages[page] && bounds.nulls == index.offsets->rowsOf(page, chunk).size()) continue;
    if (!bounds.min || !bounds.max) {
      allHaveBounds = false;
      someAreInverted |= !stated.nullPages[page] && !isNarrowInteger(column) &&
                         hasRightSize(column, stated.mins[page]) && hasRightSize(column, stated.maxes[page]) &&
                         compare(order, stated.mins[page], stated.maxes[page]) > 0;
      continue;
    }
    if (previous.min) {
      for (const auto step : {compare(order, *previous.min, *bounds.min), compare(order, *previous.max, *bounds.max)}) {
        if ((stated.order == BoundaryOrder::Ascending && step > 0) ||
            (stated.order == BoundaryOrder::Descending && step < 0)) {
          return "its bounds do not follow its own boundary_order";
        }
      }
    }
    previous = bounds;
    if (!totals.min || compare(order, *bounds.min, *totals.min) < 0) totals.min = bounds.min;
    if (!totals.max || compare(order, *bounds.max, *totals.max) > 0) totals.max = bounds.max;
    totals.longestBound = std::max({totals.longestBound, bounds.min->size(), bounds.max->size()});
  }
  // Where no page's bounds are reliable, they may have been found in another order, and none is used anyway.
  if (someAreInverted && previous.min) return "it gives a page a minimum above its maximum";
  if (!allHaveBounds) totals.min = totals.max = std::nullopt;
  return "";
}

/// Returns why the ColumnIndex must not be used, if it must not. Sets `truncatedLength`.
std::string verifyBounds(const File& file, const Chunk& chunk, PageIndex& index) {
  const SchemaNode& column = *chunk.column;
  const Order order = orderOf(column);
  std::string_view why = whyIndexIsUnreliable(column, *index.bounds, index.offsets->pages.size());
  IndexTotals pages;
  if (why.empty()) why = addUpPages(file, chunk, index, pages);
  if (!why.empty()) return std::string(why);

  const Statistics statistics = readStatistics(chunk.statistics);
  const Bounds footer = trustedBounds(file, column, statistics, &chunk);
  if (footer.nulls && pages.nulls && *footer.nulls != *pages.nulls && column.maxRepetition == 0)
    return format("it counts {}, but the footer counts {}", plural(*pages.nulls, "null"), grouped(*footer.nulls));
  for (const bool isMax : {false, true}) {
    const std::optional<Bytes>& ofChunk = isMax ? footer.max : footer.min;
    const std::optional<Bytes>& ofPages = isMax ? pages.max : pages.min;
    if (!ofChunk || !ofPages) continue;
    const std::partial_ordering side = compare(order, *ofChunk, *ofPages);
    // The footer's bound may be the looser one if it was truncated more than the index's.
    const bool isShorter = order == Order::Lexical && ofChunk->size() < ofPages->size();
    const bool isExact = (isMax ? statistics.maxIsExact : statistics.minIsExact).value_or(!isShorter);
    if (!isExact || !(isMax ? side > 0 : side < 0)) continue;
    return format("its bounds end at {}, but the footer's {} is {}", quotedValue(column, *ofPages),
                  std::string_view(isMax ? "maximum" : "minimum"), quotedValue(column, *ofChunk));
  }
  // A longer maximum in the footer has just shown that the index rounds up. A longer minimum shows only that it
  // truncates.
  const auto isLonger = [&](const std::optional<Bytes>& bound) { return bound && bound->size() > pages.longestBound; };
  if (!(pages.max && isLonger(footer.max)) &&
      (isLonger(footer.min) || mayTruncateWithoutRounding(file, pages.longestBound))) {
    index.truncatedLength = pages.longestBound;
  }
  return "";
}

}  // namespace

PageIndex loadPageIndex(Work& work, const File& file, const Chunk& chunk, bool withBounds) {
  PageIndex index;
  if (chunk.fault || !chunk.offsetIndex) return index;
  try {
    OffsetIndex offsets = *loadOffsetIndex(work, file, chunk);
    if (const std::string_view why = whyOffsetsDoNotFit(file, chunk, offsets); !why.empty())
      return {.whyIgnored = ignoredIndexMessage(chunk, "OffsetIndex", why)};
    index.offsets = std::move(offsets);
    if (withBounds) index.bounds = loadColumnIndex(work, file, chunk);
    if (!index.bounds) return index;
    if (const std::string why = compareWithHistograms(chunk, *index.offsets, *index.bounds); !why.empty())
      return {.whyIgnored = ignoredIndexMessage(chunk, "OffsetIndex", why)};
    if (const std::string why = verifyBounds(file, chunk, index); !why.empty())
      index.whyIgnored = ignoredIndexMessage(chunk, "ColumnIndex", why);
  } catch (const Fault& fault) {
    index.whyIgnored = "Not used for pruning: " + fault.message;
  }
  if (!index.whyIgnored.empty()) index.bounds.reset();
  return index;
}

Verdict PageIndex::judge(const File& file, const Chunk& chunk, size_t page, const Predicate& predicate,
                         PruningRules rules) const {
  Verdict verdict = judgePage(file, *bounds, page, offsets->rowsOf(page, chunk).size(), predicate, rules);
  if (truncatedLength == 0 || bounds->maxes[page].size() != truncatedLength) return verdict;
  const Verdict cautious = allowingTruncatedMaximum(verdict, predicate);
  if (rules == PruningRules::Cautious) return cautious;
  if (cautious.mayMatch && !verdict.mayMatch) verdict.risk = cautious.why;
  return verdict;
}

std::string PageIndex::contradiction(const File& file, const Chunk& chunk, const Page& page,
                                     const DecodedPage& decoded) const {
  if (const std::optional<IndexMismatch> mismatch = mismatchWithIndex(chunk, *offsets, page, decoded.rows()))
    return ignoredIndexMessage(chunk, page, *mismatch);
  if (!bounds) return "";
  const SchemaNode& column = *chunk.column;
  const Order order = orderOf(column);
  const Bounds stated = trustedBounds(file, column, *bounds, page.at.ordinal);
  const auto message = [&](const std::string& found) {
    return ignoredIndexMessage(chunk, "ColumnIndex", format("it rules out {}, which {} holds", found, page.name()));
  };
  if (stated.nulls == 0 && decoded.values.count < decoded.slots) return message("a null");
  const bool isCalledNull =
      bounds->nullPages[page.at.ordinal] && (bounds->nullCounts.empty() || stated.nulls == decoded.slots);
  if (!stated.min && !stated.max && !isCalledNull) return "";
  const Extremes actual = extremesOf(order, decoded.values);
  if (stated.nans == 0 && actual.nans > 0) return message("NaN");
  if (actual.min && (isCalledNull || (stated.min && compare(order, *actual.min, *stated.min) < 0)))
    return message(quotedValue(column, *actual.min));
  if (actual.max && stated.max && compare(order, *actual.max, *stated.max) > 0)
    return message(quotedValue(column, *actual.max));
  return "";
}

}  // namespace underlay
