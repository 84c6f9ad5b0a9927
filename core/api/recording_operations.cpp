#include "api/operation.hpp"
#include "api/scan_params.hpp"
#include "protocol/recording.hpp"
#include "simulate/attribution.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

protocol::AttributedRange rangeOf(AttributedRead read) {
  const auto [byStatistics, byBloom, byPageIndex] = read.unpruned;
  return {.phase = read.phase,
          .label = std::move(read.reason.label),
          .why = std::move(read.reason.why),
          .split = {.needed_bytes = read.needed,
                    .gap_bytes = read.gap,
                    .repeated_bytes = read.repeated,
                    .unpruned_bytes = byStatistics + byBloom + byPageIndex,
                    .unasked_bytes = read.unasked},
          .by_statistics = byStatistics,
          .by_bloom = byBloom,
          .by_page_index = byPageIndex,
          .gaps = read.gapCount,
          .repeated_from_tail = read.repeatedFromTail,
          .begins_footer = read.beginsFooter,
          .reads_ahead = read.readsAhead};
}

class AttributeJob {
 public:
  AttributeJob(Call& call, const protocol::AttributeParams& params)
      : ranges_(params.ranges), planner_(plannerFor(call.file.readable(), {.query = params.query})) {
    const bool isRuledOut = planner_->pruning().query().whyNoRowMatches.has_value();
    if (isRuledOut) {
      protocol::ScanParams unfiltered{.query = params.query};
      unfiltered.query.where.reset();
      planner_ = plannerFor(call.file.readable(), unfiltered);
    }
    attribution_.emplace(*planner_, isRuledOut);
    for (const Span range : ranges_) {
      if (range.empty() || range.end > call.file.source().size)
        throwMisuse("bad-option", format("ranges: {} to {} is not a range of this file", range.start, range.end));
    }
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::AttributedRange> lines) {
    attribution_->load(call.work);
    while (next_ < ranges_.size()) {
      lines.add(rangeOf(attribution_->add(call.work, ranges_[next_])));
      call.work.checkpoint("Naming requests", ++next_, ranges_.size());
    }
    call.work.warnings = planner_->pruning().warnings();
    return {};
  }

 private:
  const std::vector<Span>& ranges_;
  std::shared_ptr<Planner> planner_;
  std::optional<Attribution> attribution_;
  size_t next_ = 0;
};

}  // namespace

BeginJob findRecordingOperation(std::string_view name) {
  static constexpr protocol::RecordingOperations kTable{.attribute = Resumable<AttributeJob>()};
  return findIn(kTable, name);
}

}  // namespace underlay
