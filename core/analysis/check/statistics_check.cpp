#include "analysis/check/statistics_check.hpp"

#include <utility>

#include "analysis/check/value_argument.hpp"
#include "format/chunk_extent.hpp"
#include "text/format.hpp"
#include "values/bounds.hpp"

namespace underlay::check {
namespace {

/// Compares as early writers did: integers as signed, and byte arrays as signed bytes.
std::partial_ordering compareAsSigned(Order order, Bytes a, Bytes b) {
  if (order == Order::UInt32) return compare(Order::Int32, a, b);
  if (order == Order::UInt64) return compare(Order::Int64, a, b);
  const auto [inA, inB] = std::ranges::mismatch(a, b);
  if (inA == a.end() || inB == b.end()) return a.size() <=> b.size();
  return static_cast<int8_t>(*inA) <=> static_cast<int8_t>(*inB);
}

}  // namespace

void StatisticsCheck::ofChunk(const ComputedStatistics& computed) {
  site_ = Site::Footer;
  const Statistics stated = readStatistics(chunk_.statistics);
  check(stated, computed);
  const Bounds stored = storedBounds(stated);
  if (computed.nans > 0 && !stated.nanCount && stored.min && hasRightSize(column_, *stored.min) &&
      !isNan(order_, *stored.min)) {
    report("uncounted-nan",
           compared("nans", std::nullopt, computed.nans,
                    "nothing of its {actual:NaN value}, which a reader that prunes by the bounds may lose"),
           "");
  }
}

void StatisticsCheck::ofHeader(const Page& page, const ComputedStatistics& computed) {
  dataPages_ = page.at.ordinal + 1;
  if (page.header.statistics.empty()) return;
  site_ = Site::Header;
  page_ = &page;
  check(readStatistics(page.header.statistics), computed);
}

void StatisticsCheck::ofIndexEntry(const ColumnIndex& index, const Page& page, const ComputedStatistics& computed) {
  site_ = Site::Index;
  page_ = &page;
  const size_t entry = page.at.ordinal;
  Statistics stated;
  if (!index.nullPages[entry]) {
    stated.min = index.mins[entry];
    stated.max = index.maxes[entry];
  } else if (computed.values > 0) {
    const KnownBug* cause = computed.nans > 0 ? file_.writer().bug(WriterBug::NanPageCalledNull) : nullptr;
    if (cause == nullptr && computed.nulls() > 0) cause = file_.writer().bug(WriterBug::ListPageCalledNull);
    report("false-null-page",
           compared("values", 0, computed.values, "that it holds only nulls, but it holds {actual:value}"), "null_page",
           cause);
  }
  if (!index.nullCounts.empty()) stated.nullCount = index.nullCounts[entry];
  if (!index.nanCounts.empty()) stated.nanCount = index.nanCounts[entry];
  check(stated, computed);
}

void StatisticsCheck::ofBoundaryOrder(const ColumnIndex& index) {
  const bool ascending = index.order == BoundaryOrder::Ascending;
  if (!ascending && index.order != BoundaryOrder::Descending) return;
  std::optional<size_t> previous;
  for (size_t page = 0; page < index.nullPages.size(); ++page) {
    if (index.nullPages[page] || !hasRightSize(column_, index.mins[page]) || !hasRightSize(column_, index.maxes[page]))
      continue;
    for (const std::vector<Bytes>* bounds : {&index.mins, &index.maxes}) {
      const Bytes before = (*bounds)[previous.value_or(page)];
      const std::partial_ordering order = compare(order_, before, (*bounds)[page]);
      if (!(ascending ? order > 0 : order < 0)) continue;
      return findings_.report(
          whyUnreliable(false).empty() ? Code("false-boundary-order") : "unreliable-bounds",
          compared(
              "order", nameOf(index.order), std::nullopt,
              "{}: its ColumnIndex is said to be {expected}, but the {} of page {} is {} and that of page {} is {}",
              chunk_.name(), bounds == &index.mins ? "minimum" : "maximum", *previous, quotedValue(column_, before),
              page, quotedValue(column_, (*bounds)[page])),
          paths::columnIndex(chunk_.id) + "/boundary_order");
    }
    previous = page;
  }
}

void StatisticsCheck::check(const Statistics& stated, const ComputedStatistics& computed) {
  checkCounts(stated, computed);
  // With no values, the bounds are placeholders.
  if (order_ == Order::None || (computed.whole && computed.values == 0)) return;
  checkBounds(stated, computed, false);
  const auto same = [](std::optional<Bytes> old, std::optional<Bytes> current) {
    return !old || (current && std::ranges::equal(*old, *current));
  };
  if (!same(stated.oldMin, stated.min) || !same(stated.oldMax, stated.max)) checkBounds(stated, computed, true);
}

bool StatisticsCheck::countsNullsRepeatedly(uint64_t stated, const ComputedStatistics& computed) const {
  if (column_.maxDefinition == 0) return false;
  const bool hasDictionary = (chunk_.encodings & kDictionaryEncodings) != 0;
  if (!computed.whole) return hasDictionary || column_.maxRepetition > 0;
  if (stated <= computed.nulls()) return false;
  // In a list, a null may be counted once more at each level above it.
  if (column_.maxRepetition > 0 && stated <= computed.nulls() * column_.maxDefinition) return true;
  return hasDictionary && repeatsChunkNullCount(stated, computed);
}

bool StatisticsCheck::repeatsChunkNullCount(uint64_t stated, const ComputedStatistics& computed) const {
  if (site_ == Site::Footer) {
    return computed.whole && computed.nulls() > 0 && stated % computed.nulls() == 0 &&
           stated / computed.nulls() <= dataPages_;
  }
  const uint64_t inFooter = storedBounds(readStatistics(chunk_.statistics)).nulls.value_or(0);
  return inFooter > stated && inFooter % stated == 0;
}

void StatisticsCheck::reportNulls(uint64_t stated, const ComputedStatistics& computed, Problem problem) {
  const bool isInflated = countsNullsRepeatedly(stated, computed);
  // Too many nulls lose rows only where they make a column look all null.
  const bool isHarmless = isInflated && (stated != computed.slots || column_.maxRepetition > 0);
  const KnownBug* cause = isInflated || stated == 0 ? bugInNullCount(file_, column_, stated) : nullptr;
  if (cause != nullptr && cause->id == WriterBug::RepeatedNullCount && !repeatsChunkNullCount(stated, computed)) {
    cause = nullptr;
  }
  report(isHarmless ? Code("inflated-null-count") : "false-null-count", std::move(problem), "null_count", cause);
}

void StatisticsCheck::checkCounts(const Statistics& stated, const ComputedStatistics& computed) {
  const auto nulls = static_cast<uint64_t>(stated.nullCount.value_or(0));
  if (stated.nullCount.value_or(0) < 0) {
    report("negative-count",
           compared("nulls", *stated.nullCount, computed.whole ? Argument(computed.nulls()) : std::nullopt,
                    "that it has {expected:null}"),
           "null_count");
  } else if (!computed.whole && nulls > (column_.maxDefinition > 0 ? computed.slots : 0)) {
    const std::string limit =
        column_.maxDefinition > 0 ? "only " + plural(computed.slots, "value") : "a required column";
    reportNulls(nulls, computed,
                compared("nulls", nulls, column_.maxDefinition > 0 ? std::nullopt : Argument(0),
                         "that it has {expected:null}, in {}", limit));
  } else if (computed.whole && stated.nullCount && !computed.allowsNullCount(nulls)) {
    reportNulls(nulls, computed,
                compared("nulls", nulls, computed.nulls(), "that it has {expected:null}, but it has {actual:,}"));
  }
  if (stated.nanCount.value_or(0) < 0) {
    report("negative-count",
           compared("nans", *stated.nanCount, computed.whole ? Argument(computed.nans) : std::nullopt,
                    "that it has {expected:NaN value}"),
           "nan_count");
  } else if (computed.whole && stated.nanCount && isFloating(order_) &&
             !std::cmp_equal(*stated.nanCount, computed.nans)) {
    report("false-nan-count",
           compared("nans", *stated.nanCount, computed.nans, "that it has {expected:NaN value}, but it has {actual:,}"),
           "nan_count");
  }
}

bool StatisticsCheck::isUsable(Bytes bound, const ComputedStatistics& computed, std::string_view field,
                               bool deprecated) {
  if (!hasRightSize(column_, bound)) {
    reportBound("bad-bounds",
                compared("bytes", column_.valueWidth() > 0 ? Argument(column_.valueWidth()) : std::nullopt,
                         bound.size(), "that a bound is {actual:byte}, which no value is"),
                field, deprecated);
    return false;
  }
  if (!isNan(order_, bound)) return true;
  if (file_.footer().orderOf(column_.firstColumn) != ColumnOrder::Ieee754Total) {
    report("nan-bound", "that a bound is NaN", field, file_.writer().bug(WriterBug::NanPageCalledNull));
  } else if (computed.min) {
    report("false-bounds",
           compared("value", "NaN", ValueArgument(column_, *computed.min),
                    "that all its values are {expected}, but it holds {actual}"),
           field);
  }
  return false;
}

void StatisticsCheck::checkBounds(const Statistics& stated, const ComputedStatistics& computed, bool deprecated) {
  struct Side {
    std::string_view field;
    std::string_view noun;
    std::optional<Bytes> bound;
    std::optional<Bytes> extreme;
    bool exact;
    std::partial_ordering beyond;
  };
  Side low{deprecated ? "min" : "min_value",         "minimum",
           deprecated ? stated.oldMin : stated.min,  computed.min,
           !deprecated && stated.minIsExact == true, std::partial_ordering::less};
  Side high{deprecated ? "max" : "max_value",         "maximum",
            deprecated ? stated.oldMax : stated.max,  computed.max,
            !deprecated && stated.maxIsExact == true, std::partial_ordering::greater};
  for (Side* side : {&low, &high}) {
    if (side->bound && !isUsable(*side->bound, computed, side->field, deprecated)) side->bound.reset();
    if (!side->bound || !side->extreme) continue;
    const std::partial_ordering order = compare(order_, *side->extreme, *side->bound);
    const bool isFalse = order == side->beyond;
    if (!isFalse && (order == 0 || !side->exact || !computed.whole)) continue;
    const size_t shorter = std::min(side->bound->size(), side->extreme->size());
    const bool isPrefixMerge = site_ == Site::Footer && order_ == Order::Lexical &&
                               std::ranges::equal(side->bound->first(shorter), side->extreme->first(shorter));
    const KnownBug* cause = isPrefixMerge ? file_.writer().bug(WriterBug::PrefixMerge) : nullptr;
    if (cause == nullptr) cause = causeOfFalseBounds(computed);
    reportBound(isFalse ? Code("false-bounds") : "inexact-bounds",
                compared(side == &low ? "min" : "max", ValueArgument(column_, *side->bound),
                         ValueArgument(column_, *side->extreme), "that its {} is {}{expected}, but {} {actual}",
                         side->noun, isFalse ? "" : "exactly ", isFalse ? "it holds" : "that is"),
                side->field, deprecated, isFalse ? cause : nullptr,
                compareAsSigned(order_, *computed.min, *side->bound) == side->beyond ||
                    compareAsSigned(order_, *computed.max, *side->bound) == side->beyond);
  }
  if (!low.bound || !high.bound) return;
  const auto range = [&] {
    return format("that it runs from {} to {}", quotedValue(column_, *low.bound), quotedValue(column_, *high.bound));
  };
  const bool isInvertedIfSigned = compareAsSigned(order_, *low.bound, *high.bound) > 0;
  if (compare(order_, *low.bound, *high.bound) > 0) {
    if (computed.min) return;
    reportBound("bad-bounds", range(), low.field, deprecated, causeOfFalseBounds(computed), isInvertedIfSigned);
  } else if (deprecated && (order_ == Order::UInt32 || order_ == Order::UInt64) && isInvertedIfSigned) {
    report(
        "unreliable-bounds",
        range() + ", in the deprecated fields; a reader that takes those for signed sees a minimum above the maximum",
        high.field);
  }
}

std::string_view StatisticsCheck::whyUnreliable(bool deprecated) const {
  // Every writer has agreed on how these compare.
  if (order_ <= Order::Int64 || order_ == Order::Float || order_ == Order::Double) return "";
  return whyOrderIsUnreliable(file_, column_, deprecated);
}

bool StatisticsCheck::isComparedAsSigned(bool deprecated) const {
  if (order_ == Order::Int96) return false;
  if (!deprecated) return file_.footer().orderOf(column_.firstColumn) == ColumnOrder::TypeDefined;
  return order_ == Order::UInt32 || order_ == Order::UInt64 || !file_.writer().has(WriterBug::CorruptBinaryBounds);
}

const KnownBug* StatisticsCheck::causeOfFalseBounds(const ComputedStatistics& computed) const {
  // pandas' missing time, NaT, is the lowest 64-bit number. In a column of seconds it is stored divided by 1,000.
  const int64_t lowest = order_ == Order::Int64 && computed.min ? load<int64_t>(computed.min->data()) : 0;
  if (column_.maxDefinition == 0 && (lowest == INT64_MIN || lowest == INT64_MIN / 1000 - 1)) {
    return file_.writer().bug(WriterBug::NullsInRequiredColumn);
  }
  const KnownBug* bug = bugInBounds(file_, column_, site_ == Site::Footer ? &chunk_ : nullptr);
  if (bug == nullptr || !computed.min || !computed.max || computed.min->empty() || computed.max->empty()) return bug;
  bool isSetOff = true;
  if (bug->id == WriterBug::UnsignedMerge) isSetOff = (computed.min->back() ^ computed.max->back()) >= 0x80;
  if (bug->id == WriterBug::DecimalMerge && order_ == Order::Decimal) {
    isSetOff = (computed.min->front() ^ computed.max->front()) >= 0x80;
  }
  if (bug->id == WriterBug::NanPageLeftOut || bug->id == WriterBug::NanInPageBounds) isSetOff = computed.nans > 0;
  return isSetOff ? bug : nullptr;
}

void StatisticsCheck::reportBound(Code code, Problem problem, std::string_view field, bool deprecated,
                                  const KnownBug* cause, bool isFalseIfSigned) {
  const std::string_view why = whyUnreliable(deprecated);
  // Signed comparison excuses only the bounds that it can produce. DuckDB believes the others too, and loses rows.
  const bool hasOtherCause = isComparedAsSigned(deprecated) &&
                             (isFalseIfSigned || (cause != nullptr && cause->id == WriterBug::CategoryOrderBounds));
  if (!why.empty() && !hasOtherCause) {
    problem.message += format("; {}", why);
    return report("unreliable-bounds", std::move(problem), field);
  }
  report(code, std::move(problem), field, cause);
}

void StatisticsCheck::report(Code code, Problem problem, std::string_view field, const KnownBug* cause) {
  const std::string below = field.empty() ? "/statistics" : format("/statistics/{}", field);
  switch (site_) {
    case Site::Footer:
      return findings_.report(cause, code, prefixed(chunk_.name() + ": the footer says ", std::move(problem)),
                              chunk_.metadataPath() + below);
    case Site::Header:
      return findings_.report(
          cause, code, prefixed(format("{}, {}: its header says ", chunk_.name(), page_->name()), std::move(problem)),
          format("{}/header/data_page_header{}{}", page_->path(chunk_),
                 page_->header.type == PageType::DataV2 ? "_v2" : "", below));
    case Site::Index:
      return findings_.report(
          cause, code,
          prefixed(format("{}, {}: the ColumnIndex says ", chunk_.name(), page_->name()), std::move(problem)),
          format("{}/{}s/{}", paths::columnIndex(chunk_.id), field, page_->at.ordinal));
  }
}

}  // namespace underlay::check
