#include "job/subjobs.hpp"

#include <utility>

namespace underlay {

void Subjobs::add(const Work& work, uint64_t weight, bool inseparable) {
  // A damaged footer may claim any size, and the sum must stay exact as a JavaScript number.
  weight = std::min<uint64_t>(weight, 1ULL << 31);
  if (shares_.empty() || (!inseparable && shares_.back().weight >= work.budgets().subjobWeight)) {
    const uint64_t next = shares_.empty() ? 0 : shares_.back().items.end;
    shares_.push_back({.items = {next, next}});
  }
  ++shares_.back().items.end;
  shares_.back().weight += weight;
  total_ += weight;
}

bool Subjobs::areWorthwhile(const Work& work, uint64_t footerBytes) const {
  constexpr uint64_t kSmallFooter = 1 << 20;
  return work.subjobs.lookahead > 0 && !work.isSubjob() && total_ >= 4 * work.budgets().subjobWeight &&
         footerBytes <= std::max(total_ / 8, kSmallFooter);
}

uint64_t Subjobs::largestWeight() const {
  return shares_.empty() ? 0 : std::ranges::max(shares_, {}, &Share::weight).weight;
}

std::optional<std::string> Subjobs::next(Work& work, std::string_view what,
                                         const std::function<std::string(Span)>& assign) {
  if (work.subjobs.delivered) {
    weightAnswered_ += shares_[answered_++].weight;
    return std::exchange(work.subjobs.delivered, std::nullopt);
  }
  if (answered_ == shares_.size()) return std::nullopt;
  for (; started_ < shares_.size() && started_ - answered_ < work.subjobs.lookahead; ++started_)
    work.subjobs.starting.push_back({assign(shares_[started_].items), shares_[started_].weight});
  work.progress = {std::string(what), weightAnswered_, total_};
  work.pins.clear();
  throw Wait{};
}

void Subjobs::restart(Work& work) {
  work.subjobs.starting.clear();
  work.subjobs.dropsAll = true;
  started_ = answered_;
}

}  // namespace underlay
