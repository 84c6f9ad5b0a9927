#include "simulate/attribution.hpp"

#include <utility>

namespace underlay {
namespace {

constexpr std::array<Pruning, 4> kLessAndLessPruning{
    {{true, true, true}, {true, true, false}, {true, false, false}, {false, false, false}}};

uint64_t bytesWithin(const SpanSet& set, Span span) {
  uint64_t bytes = 0;
  for (const Span part : set.within(span)) bytes += part.size();
  return bytes;
}

}  // namespace

void Attribution::load(Work& work) {
  contents_.load(work);
  if (isRuledOut_ && wanted_.empty()) wanted_.resize(kLessAndLessPruning.size() - 1);
  while (wanted_.size() < kLessAndLessPruning.size()) {
    const Plan plan = planner_.plan(work, {.prune = kLessAndLessPruning[wanted_.size()]}, {});
    SpanSet wanted = wanted_.empty() ? SpanSet() : wanted_.back();
    for (const Span span : plan.cached) wanted.add(span);
    wanted_.push_back(std::move(wanted));
  }
}

void Attribution::split(Span span, AttributedRead& read) const {
  const std::vector<Span> asked = wanted_.back().within(span);
  const Span bridged = asked.empty() ? Span{} : Span{asked.front().start, asked.back().end};
  read.gapCount = asked.empty() ? 0 : asked.size() - 1;
  read.repeated = bytesWithin(seen_, span);
  read.repeatedFromTail = bytesWithin(tails_, span);
  for (const Span fresh : seen_.missingFrom(span)) {
    uint64_t counted = bytesWithin(wanted_[0], fresh);
    read.needed += counted;
    for (size_t step = 1; step < wanted_.size(); ++step) {
      const uint64_t bytes = bytesWithin(wanted_[step], fresh);
      read.unpruned[read.unpruned.size() - step] += bytes - std::exchange(counted, bytes);
    }
    const uint64_t inside = fresh.clippedTo(bridged).size();
    read.gap += inside - counted;
    read.unasked += fresh.size() - inside;
  }
}

AttributedRead Attribution::add(Work& work, Span span) {
  const File& file = planner_.pruning().file();
  const Span footer{file.trailer().footer.start, file.source().size};
  AttributedRead read{.reason = contents_.describe(work, span)};
  split(span, read);

  const bool isDuplicate = std::exchange(endByStart_[span.start], span.end) == span.end;
  // Once the footer is known, a read that runs into it from the data is after the data.
  const bool seeksFooter = span.overlaps(footer) && (span.start == 0 || !seen_.covers(footer) ||
                                                     !contents_.hasData(span) || (isDuplicate && tails_.covers(span)));
  if (seeksFooter || !(contents_.hasData(span) || contents_.hasIndexes(span))) {
    read.phase = Phase::Footer;
  } else if (!contents_.hasData(span)) {
    read.phase = Phase::Index;
  }
  // What a guess at the footer's length brings along was not asked for, whichever column it belongs to.
  if (seeksFooter && span.start > 0) {
    read.unasked += std::exchange(read.gap, 0);
    read.gapCount = 0;
    for (uint64_t& bytes : read.unpruned) read.unasked += std::exchange(bytes, 0);
  }
  read.beginsFooter = seeksFooter && span.contains(footer.start);
  const bool isOfUse = read.repeated == read.repeatedFromTail && wanted_.back().covers({span.end - 1, span.end});
  read.readsAhead = read.phase == Phase::Data && !isDuplicate &&
                    (span.overlaps(footer) || (contents_.cutsChunk(span.end) && !isOfUse));
  seen_.add(span);
  if (seeksFooter) tails_.add(span);
  return read;
}

}  // namespace underlay
