#include "structure/tree_walk.hpp"

namespace underlay {
namespace {

/// Each piece of damage is news, whereas a missing key or codec is the same for every page.
std::string newsOf(const Fault& fault) {
  return fault.kind == FaultKind::Damaged ? identityOf(fault) : std::string(fault.code.name());
}

}  // namespace

FaultReporter::FaultReporter(const File& file) {
  if (file.fault()) seen_.insert(newsOf(*file.fault()));
}

void FaultReporter::report(Work& work, const Node& node) {
  if (node.fault) report(work, *node.fault);
  if (node.opened && node.opened->fault) report(work, *node.opened->fault);
}

void FaultReporter::report(Work& work, const Fault& fault) {
  constexpr size_t kRemembered = 10'000;
  if (seen_.size() > kRemembered) seen_.clear();
  if (!seen_.insert(newsOf(fault)).second) return;
  if (fault.kind == FaultKind::Damaged) {
    work.faults.push_back(fault);
  } else {
    work.warnings.push_back(fault.message);
  }
}

TreeWalk::TreeWalk(const File& file, Chain start, Options options)
    : chain_(std::move(start)),
      startSize_(chain_.size()),
      options_(options),
      fileSize_(file.source().size),
      reporter_(file) {}

std::optional<Work::Cost> TreeWalk::cost() const {
  if (options_.depth != UINT32_MAX || !node().space.empty()) return std::nullopt;
  return Work::Cost{"Listing every node", node().span.size()};
}

bool TreeWalk::next(Work& work) {
  while (chain_.size() >= startSize_) {
    Node& parent = *chain_.back();
    const NodePtr child = chain_.size() - startSize_ < options_.depth ? parent.child(work, nextChild_) : nullptr;
    if (!child) {
      reporter_.report(work, parent);
      nextChild_ = parent.index + 1;
      // The walk never comes back here, so what the node has decoded need not stay.
      if (chain_.size() > startSize_) parent.opened.reset();
      chain_.pop_back();
    } else if (options_.fileSpaceOnly && !child->space.empty()) {
      ++nextChild_;
    } else {
      chain_.push_back(child);
      nextChild_ = 0;
      if (child->space.empty()) offsetReached_ = child->span.start;
      return true;
    }
  }
  return false;
}

}  // namespace underlay
