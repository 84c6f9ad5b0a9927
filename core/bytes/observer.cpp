#include "bytes/observer.hpp"

namespace underlay {

void Recorder::note(const Part& part) {
  checkLimit("parts to explain in one page", parts_.size() + 1, limits::kExplainedParts, part.span);
  // A group that a fault leaves open still covers what was read.
  for (const size_t group : open_) parts_[group].span.end = std::max(parts_[group].span.end, part.span.end);
  parts_.emplace_back(part).depth = static_cast<uint8_t>(open_.size());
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
