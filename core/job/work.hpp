#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bytes/cursor.hpp"
#include "bytes/fault.hpp"

// The core never waits. A job is a function that is called again and again until it returns; it unwinds early by
// throwing Missing or Pause, so it must change its own state only after the bytes for a step are in hand.
namespace underlay {

enum class Phase : uint8_t { Footer, Index, Data };

struct MissingRange {
  Span span;
  Phase phase = Phase::Data;
  std::string why;
};

/// Thrown for bytes that are not cached. It is not a fault: the host fetches them and calls again.
struct Missing {
  std::vector<MissingRange> ranges;
  /// Set when the ranges are a plan's requests, to be made as they are on this many connections.
  std::optional<uint32_t> connections = {};
};

/// Thrown to let the host draw progress, cancel, or serve another job.
struct Pause {};

/// Bytes that stay alive as long as this does.
struct CachedBytes {
  std::shared_ptr<const void> owner;
  Bytes bytes;
  uint64_t start = 0;

  /// Decrypted bytes: an address space of their own, from 0.
  static CachedBytes owning(std::vector<uint8_t> bytes) {
    auto owner = std::make_shared<const std::vector<uint8_t>>(std::move(bytes));
    return {owner, *owner, 0};
  }
  Span span() const { return {start, start + bytes.size()}; }
  Cursor cursor() const [[clang::lifetimebound]] { return Cursor(bytes, start); }
  Cursor cursor(Span part) const [[clang::lifetimebound]] { return Cursor(at(part), part.start); }
  Bytes at(Span part) const [[clang::lifetimebound]] { return bytes.subspan(part.start - start, part.size()); }
  CachedBytes slice(Span part) const { return {owner, at(part), part.start}; }
};

/// Confines a job to the bytes that a plan fetches, so that a range missing from the plan fails loudly.
class ReadPlan {
 public:
  virtual ~ReadPlan() = default;
  /// The run of planned bytes around `offset`, if it is planned.
  virtual std::optional<Span> plannedAround(uint64_t offset) const = 0;
  /// The requests to make next, which include all of the planned span `requested`. Cached bytes are left out
  /// afterwards.
  virtual Missing requestsFor(Span requested) = 0;
};

/// What one job has to tell the host, and what keeps it going between calls.
class Work {
 public:
  struct Progress {
    std::string what;
    uint64_t done = 0;
    uint64_t total = 0;
  };
  struct Cost {
    std::string what;
    uint64_t bytes = 0;
  };

  /// Counts effort, in units of about one byte decoded.
  void spend(uint64_t effort) { spent_ += effort; }
  /// Pauses if enough effort has built up. Call it only where progress has just been saved, or the job never ends.
  void checkpoint(std::string_view what, uint64_t done, uint64_t total) {
    if (spent_ + output.size() * kEffortOfOutputByte < kEffortOfStep) [[likely]]
      return;
    progress = {std::string(what), done, total};
    spent_ = 0;
    pins.clear();
    throw Pause{};
  }

  /// JSON Lines or raw bytes; handed over and emptied after every step.
  std::string output;
  /// Faults that were worked around but spoil the output, and remarks that do not.
  std::vector<Fault> faults;
  std::vector<std::string> warnings;
  Progress progress;
  std::optional<Cost> cost;
  ReadPlan* plan = nullptr;
  /// Bytes used since the last pause. They are not evicted, so calling the job again always gets further.
  std::vector<std::shared_ptr<const void>> pins;

 private:
  static constexpr uint64_t kEffortOfStep = 8 << 20;
  static constexpr uint64_t kEffortOfOutputByte = 16;
  uint64_t spent_ = 0;
};

/// Runs several steps that each may lack bytes, then asks for all that is missing at once.
class MissingRangeCollector {
 public:
  template <class Step>
  void attempt(Step&& step) {
    try {
      step();
    } catch (Missing& missing) {
      // A plan's requests already reach past the one read that drew them.
      if (missing.connections) throw;
      for (MissingRange& range : missing.ranges) all_.ranges.push_back(std::move(range));
    }
  }
  void finish() {
    if (!all_.ranges.empty()) throw std::move(all_);
  }

 private:
  Missing all_;
};

}  // namespace underlay
