#include "analysis/check/claims.hpp"

#include <utility>

#include "bytes/text.hpp"
#include "values/bounds.hpp"
#include "values/value_text.hpp"

namespace underlay::check {

void Claims::ofChunk(const Tally& truth) {
  site_ = Site::Footer;
  const Statistics claimed = readStatistics(chunk_.statistics);
  check(claimed, truth);
  const Bounds stored = storedBounds(claimed);
  if (truth.nans > 0 && !claimed.nanCount && stored.min && hasRightSize(column_, *stored.min) &&
      !isNan(order_, *stored.min)) {
    report(
        "uncounted-nan",
        text("nothing of its {}, which a reader that prunes by the bounds may lose", counted(truth.nans, "NaN value")),
        "");
  }
}

void Claims::ofHeader(const Page& page, const Tally& truth) {
  if (page.header.statistics.empty()) return;
  site_ = Site::Header;
  page_ = &page;
  check(readStatistics(page.header.statistics), truth);
}

void Claims::ofIndexEntry(const ColumnIndex& index, const Page& page, const Tally& truth) {
  site_ = Site::Index;
  page_ = &page;
  const size_t entry = page.at.ordinal;
  Statistics claimed;
  if (!index.nullPages[entry]) {
    claimed.min = index.mins[entry];
    claimed.max = index.maxes[entry];
  } else if (truth.values > 0) {
    report("false-null-page", "that it holds only nulls, but it holds " + counted(truth.values, "value"), "null_page");
  }
  if (!index.nullCounts.empty()) claimed.nullCount = index.nullCounts[entry];
  if (!index.nanCounts.empty()) claimed.nanCount = index.nanCounts[entry];
  check(claimed, truth);
}

void Claims::ofBoundaryOrder(const ColumnIndex& index) {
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
          doubt(false).empty() ? "false-boundary-order" : "unreliable-bounds",
          text("{}: its ColumnIndex is said to be {}, but the {} of page {} is {} and that of page {} is {}",
               chunk_.name(), nameOf(index.order), bounds == &index.mins ? "minimum" : "maximum", *previous,
               quotedValue(column_, before), page, quotedValue(column_, (*bounds)[page])),
          paths::columnIndex(chunk_.id) + "/boundary_order");
    }
    previous = page;
  }
}

void Claims::check(const Statistics& claimed, const Tally& truth) {
  checkCounts(claimed, truth);
  // With no values, the bounds are placeholders.
  if (order_ == Order::None || (truth.whole && truth.values == 0)) return;
  checkBounds(claimed, truth, false);
  const auto same = [](std::optional<Bytes> old, std::optional<Bytes> current) {
    return !old || (current && std::ranges::equal(*old, *current));
  };
  if (!same(claimed.oldMin, claimed.min) || !same(claimed.oldMax, claimed.max)) checkBounds(claimed, truth, true);
}

void Claims::reportNulls(uint64_t claimed, const Tally& truth, const std::string& problem) {
  const std::string_view habit = doubtAboutNulls(file_, column_, claimed);
  // Too many nulls lose rows only where they make a column look all null.
  const bool isInflated = !habit.empty() && (claimed > truth.nulls() || !truth.whole);
  const bool isHarmless = isInflated && (claimed != truth.slots || column_.maxRepetition > 0);
  report(isHarmless ? "inflated-null-count" : "false-null-count", problem, "null_count", habit);
}

void Claims::checkCounts(const Statistics& claimed, const Tally& truth) {
  const auto nulls = static_cast<uint64_t>(claimed.nullCount.value_or(0));
  if (claimed.nullCount.value_or(0) < 0) {
    report("negative-count", text("that it has {} nulls", *claimed.nullCount), "null_count");
  } else if (!truth.whole && nulls > (column_.maxDefinition > 0 ? truth.slots : 0)) {
    const std::string limit = column_.maxDefinition > 0 ? "only " + counted(truth.slots, "value") : "a required column";
    reportNulls(nulls, truth, text("that it has {}, in {}", counted(nulls, "null"), limit));
  } else if (truth.whole && claimed.nullCount && !truth.allowsNullCount(nulls)) {
    reportNulls(nulls, truth, text("that it has {}, but it has {}", counted(nulls, "null"), grouped(truth.nulls())));
  }
  if (claimed.nanCount.value_or(0) < 0) {
    report("negative-count", text("that it has {} NaN values", *claimed.nanCount), "nan_count");
  } else if (truth.whole && claimed.nanCount && isFloating(order_) && !std::cmp_equal(*claimed.nanCount, truth.nans)) {
    report("false-nan-count",
           text("that it has {}, but it has {}", counted(*claimed.nanCount, "NaN value"), grouped(truth.nans)),
           "nan_count");
  }
}

bool Claims::isUsable(Bytes bound, const Tally& truth, std::string_view field, bool deprecated) {
  if (!hasRightSize(column_, bound)) {
    reportBound("bad-bounds", text("that a bound is {}, which no value is", counted(bound.size(), "byte")), field,
                deprecated);
    return false;
  }
  if (!isNan(order_, bound)) return true;
  if (file_.footer().orderOf(column_.firstColumn) != ColumnOrder::Ieee754Total) {
    report("nan-bound", "that a bound is NaN", field);
  } else if (truth.min) {
    report("false-bounds", "that all its values are NaN, but it holds " + quotedValue(column_, *truth.min), field);
  }
  return false;
}

void Claims::checkBounds(const Statistics& claimed, const Tally& truth, bool deprecated) {
  struct Side {
    std::string_view field;
    std::string_view noun;
    std::optional<Bytes> bound;
    std::optional<Bytes> extreme;
    bool exact;
    std::partial_ordering beyond;
  };
  Side low{deprecated ? "min" : "min_value",          "minimum",
           deprecated ? claimed.oldMin : claimed.min, truth.min,
           !deprecated && claimed.minIsExact == true, std::partial_ordering::less};
  Side high{deprecated ? "max" : "max_value",          "maximum",
            deprecated ? claimed.oldMax : claimed.max, truth.max,
            !deprecated && claimed.maxIsExact == true, std::partial_ordering::greater};
  for (Side* side : {&low, &high}) {
    if (side->bound && !isUsable(*side->bound, truth, side->field, deprecated)) side->bound.reset();
    if (!side->bound || !side->extreme) continue;
    const std::partial_ordering order = compare(order_, *side->extreme, *side->bound);
    const bool isFalse = order == side->beyond;
    if (!isFalse && (order == 0 || !side->exact || !truth.whole)) continue;
    reportBound(isFalse ? "false-bounds" : "inexact-bounds",
                text("that its {} is {}{}, but {} {}", side->noun, isFalse ? "" : "exactly ",
                     quotedValue(column_, *side->bound), isFalse ? "it holds" : "that is",
                     quotedValue(column_, *side->extreme)),
                side->field, deprecated);
  }
  if (!low.bound || !high.bound) return;
  const auto range = [&] {
    return text("that it runs from {} to {}", quotedValue(column_, *low.bound), quotedValue(column_, *high.bound));
  };
  if (compare(order_, *low.bound, *high.bound) > 0) {
    if (!truth.min) reportBound("bad-bounds", range(), low.field, deprecated);
  } else if (deprecated && (order_ == Order::UInt32 || order_ == Order::UInt64) &&
             compare(order_ == Order::UInt32 ? Order::Int32 : Order::Int64, *low.bound, *high.bound) > 0) {
    report("unreliable-bounds",
           range() + ", in the deprecated fields; those are read as signed, so no value seems to fit", high.field);
  }
}

std::string_view Claims::doubt(bool deprecated) const {
  // Every writer has agreed on how these compare.
  if (order_ <= Order::Int64 || order_ == Order::Float || order_ == Order::Double) return "";
  return doubtAboutOrder(file_, column_, deprecated);
}

void Claims::reportBound(std::string_view code, const std::string& problem, std::string_view field, bool deprecated) {
  if (const std::string_view why = doubt(deprecated); !why.empty())
    return report("unreliable-bounds", problem, field, why);
  report(code, problem, field, doubtAboutWriter(file_, column_, site_ == Site::Footer ? &chunk_ : nullptr));
}

void Claims::report(std::string_view code, std::string problem, std::string_view field, std::string_view cause) {
  if (!cause.empty()) problem += text("; {}", cause);
  const std::string below = field.empty() ? "/statistics" : text("/statistics/{}", field);
  switch (site_) {
    case Site::Footer:
      return findings_.report(code, text("{}: the footer says {}", chunk_.name(), problem),
                              chunk_.metadataPath() + below);
    case Site::Header:
      return findings_.report(code, text("{}, {}: its header says {}", chunk_.name(), page_->name(), problem),
                              text("{}/header/data_page_header{}{}", page_->path(chunk_),
                                   page_->header.type == PageType::DataV2 ? "_v2" : "", below));
    case Site::Index:
      return findings_.report(code, text("{}, {}: the ColumnIndex says {}", chunk_.name(), page_->name(), problem),
                              text("{}/{}s/{}", paths::columnIndex(chunk_.id), field, page_->at.ordinal));
  }
}

}  // namespace underlay::check
