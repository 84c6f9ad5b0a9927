#pragma once

#include "protocol/steps.hpp"

namespace underlay::protocol {

/// What became of a real request.
struct Transfer {
  /// Counts up from 0, in order of starting.
  uint64_t id;
  Word<"pending", "done", "failed", "cancelled"> state;
  /// Body bytes received.
  uint64_t bytes;
  /// When the response's headers came; null for a local read.
  optional<uint64_t> headers_us;
  /// What went wrong, in a few words.
  optional<string> error;
};

/// One request of a trace, planned or real. Requests may overlap, in time and in their bytes.
struct TracedRequest {
  Word<"GET", "HEAD"> method;
  Inline<Span> span;
  Phase phase;
  /// The requests of a round wait for all before them.
  uint32_t round;
  /// From 0.
  uint32_t connection;
  /// Counted from the start of the trace's first request.
  uint64_t start_us;
  uint64_t end_us;
  /// The bytes that the query uses, where a plan says. The rest bridge a gap, or were a guess.
  Omittable<uint64_t> needed;
  string why;
  /// A word or two of `why`.
  Omittable<string> label;
  /// Which of the trace's files it reads, from 0.
  uint32_t file;
  Omittable<Inline<Transfer>> transfer;
};

struct Trace {
  /// In order of starting.
  vector<TracedRequest> requests;
  uint64_t bytes;
  uint64_t elapsed_us;
};

}  // namespace underlay::protocol
