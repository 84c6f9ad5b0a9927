// Compiled for speed: it runs for every run that is explained.
#include "bytes/observer.hpp"

namespace underlay {

[[gnu::noinline]] void NullObserver::tolerate(Leniency leniency, Span span) const {
  if (tolerated != nullptr && std::ranges::find(*tolerated, leniency, &Tolerated::leniency) == tolerated->end())
    tolerated->push_back({leniency, span, isDecompressed});
}

namespace {

constexpr uint32_t kStepsInWindow = 100'000;
constexpr uint32_t kStepsInFold = 256;

}  // namespace

void Recorder::note(const Part& part) {
  // A group that a fault leaves open still covers what was read.
  for (const size_t group : open_) parts_[group].span.end = std::max(parts_[group].span.end, part.span.end);
  if (part.isCodecStep()) {
    if (part.span.start < windowStart || stepsKept_ == kStepsInWindow) return fold(part);
    ++stepsKept_;
  }
  add(part);
}

void Recorder::add(const Part& part) {
  checkLimit("parts to explain at once", parts_.size() + 1, maxParts, part.span);
  parts_.emplace_back(part).depth = static_cast<uint8_t>(open_.size());
}

void Recorder::fold(const Part& step) {
  const Part* last = parts_.empty() ? nullptr : &parts_.back();
  if (last == nullptr || last->shape != Shape::Folded || last->count == kStepsInFold || last->depth != open_.size() ||
      last->span.end != step.span.start) {
    add({.shape = Shape::Folded, .span = step.span});
  }
  Part& folded = parts_.back();
  folded.span.end = step.span.end;
  ++folded.count;
  if (step.shape == Shape::Literal) ++folded.first;
}

void Recorder::open(const char* name, uint64_t start, const char* meaning) {
  note({.name = name, .shape = Shape::Group, .span = {start, start}, .meaning = meaning});
  open_.push_back(parts_.size() - 1);
}

void Recorder::close(uint64_t end) {
  parts_[open_.back()].span.end = end;
  open_.pop_back();
}

}  // namespace underlay
