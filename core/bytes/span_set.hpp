#pragma once

#include <map>
#include <optional>
#include <vector>

#include "bytes/span.hpp"

namespace underlay {

/// A set of offsets, kept as spans that neither overlap nor touch.
class SpanSet {
 public:
  void add(Span span);
  /// The longest run of members around `offset`.
  std::optional<Span> around(uint64_t offset) const;
  bool covers(Span span) const;
  /// The parts of `span` that are not in the set, in order.
  std::vector<Span> missingFrom(Span span) const;
  /// The parts of `span` that are in the set, in order.
  std::vector<Span> within(Span span) const;

 private:
  /// Keyed by the end, so that upper_bound finds the first span that can hold an offset.
  std::map<uint64_t, uint64_t> startByEnd_;
};

/// Adds a span to those in a list that is in order, coalescing it with the last if they overlap or touch. It must start
/// no earlier than the last. An empty span adds nothing.
void appendCoalesced(std::vector<Span>& spans, Span span);

/// The parts of `whole` that `parts`, which are in order and inside it, leave out.
std::vector<Span> gapsBetween(const std::vector<Span>& parts, Span whole);

}  // namespace underlay
