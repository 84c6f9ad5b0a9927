#pragma once

#include <memory>

#include "job/work.hpp"
#include "prune/requested_range.hpp"
#include "simulate/strategy.hpp"

// The scheduler and its clock. It knows nothing of Parquet but the kinds of requested ranges.
namespace underlay {

/// In the file's order. Plans that differ only in how they fetch share one list.
using RequestedRanges = std::shared_ptr<const std::vector<RequestedRange>>;
RequestedRanges sortedRanges(std::vector<RequestedRange> requested);

struct Request {
  /// Empty for HEAD.
  Span span;
  /// Into Plan::rounds.
  uint32_t round = 0;
  uint32_t connection = 0;
  uint64_t startUs = 0;
  uint64_t endUs = 0;
};

/// Requests that wait for all before them.
struct Round {
  Phase phase = Phase::Data;
  RequestedRanges requested;
};

/// The requests of one simulated read, in the order in which they start. It begins with nothing cached.
struct Plan {
  Strategy strategy;
  Network network;
  /// Only those that made a request.
  std::vector<Round> rounds = {};
  std::vector<Request> requests = {};
  uint64_t bytes = 0;
  uint64_t elapsedUs = 0;
  /// The requests that follow one another on the slowest path; the rest of the time is transfer.
  uint64_t waits = 0;
  /// All that the requests fetch, in order, with no two spans touching.
  std::vector<Span> cached = {};
  /// Every list that was added, whether or not it took a request.
  std::vector<RequestedRanges> requestedLists = {};

  /// Drops cached bytes, coalesces what is left, and puts each request on the connection that is free first.
  /// `padding` is fetched too, though nothing needs it.
  void addRound(Phase phase, const RequestedRanges& requested, const std::vector<RequestedRange>& padding = {});
  /// For each request, the bytes that some round asked for. The others only bridge a gap, or were a guess.
  std::vector<uint64_t> neededBytes() const;
};

}  // namespace underlay
