#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bytes/observer.hpp"

// What every decoder owes, whatever its input. A breach throws, which fails a test and stops a fuzzer alike.
namespace underlay::testing {

using ByteString = std::vector<uint8_t>;

/// Past 2^32, so that a position cut to 32 bits shows.
inline constexpr uint64_t kBase = 5'000'000'000;

inline void demand(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

template <class Result>
struct Observed {
  Result result = {};
  std::optional<Fault> fault;
  std::vector<Part> parts;

  std::string code() const { return std::string(fault ? fault->code.name() : "no fault"); }
  /// Where the last part ends.
  uint64_t end() const { return parts.empty() ? kBase : parts.back().span.end; }
};

/// Parts follow each other without a gap, from the input's start on and within their groups.
inline void demandTiling(const std::vector<Part>& parts, Span input) {
  uint64_t at = input.start;
  std::vector<Span> groups;
  for (const Part& part : parts) {
    demand(part.depth <= groups.size(), "a part lies at most one below the group before it");
    for (; groups.size() > part.depth; groups.pop_back()) demand(groups.back().end == at, "members fill their group");
    demand(part.span.start == at && part.span.end >= at, "parts tile");
    demand((groups.empty() ? input : groups.back()).contains(part.span), "a part lies within its group");
    demand(part.lead <= part.span.size() && *part.name != 0 && *part.meaning != 0, "a part is described");
    if (part.shape == Shape::Group) {
      groups.push_back(part.span);
    } else {
      at = part.span.end;
    }
  }
}

/// Runs `decode(observer)` fast and recording, over `size` bytes at kBase, and demands that the two agree.
template <class Decode>
auto withBothObservers(size_t size, Decode decode) {
  NullObserver quiet;
  Recorder recorder;
  const auto run = [&](auto& observer) {
    Observed<decltype(decode(quiet))> observed;
    try {
      observed.result = decode(observer);
    } catch (const Fault& fault) {
      observed.fault = fault;
    }
    return observed;
  };
  const auto fast = run(quiet);
  auto recorded = run(recorder);
  const Span input{kBase, kBase + size};
  demand(fast.code() == recorded.code(), "the observers agree on the fault");
  demand(fast.result == recorded.result, "the observers agree on the result");
  if (fast.fault && recorded.fault) {
    demand(fast.fault->message == recorded.fault->message && fast.fault->span == recorded.fault->span,
           "the observers agree on the fault's words and place");
    demand(fast.fault->span && input.contains(*fast.fault->span), "a fault points into the input");
    demand(fast.fault->code != kTruncated, "a whole input never asks for more bytes");
  }
  recorded.parts = recorder.parts();
  demandTiling(recorded.parts, input);
  return recorded;
}

}  // namespace underlay::testing
