#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bytes/fault.hpp"
#include "job/byte_cache.hpp"

// The core never waits. A job is a function that is called again and again until it returns; it unwinds early by
// throwing Missing or Pause, so it must change its own state only after the bytes for a step are in hand.
namespace underlay {

enum class Phase : uint8_t { Footer, Index, Data };

struct MissingRange {
  Span span;
  Phase phase = Phase::Data;
  std::string why;
  FileId file = kNoFile;
  /// For a plan that fetches some bytes twice, as its engine does.
  bool evenIfCached = false;
};

/// Thrown for bytes that are not cached. It is not a fault: the host fetches them and calls again.
struct Missing {
  std::vector<MissingRange> ranges;
  /// Set when the ranges are a plan's requests, to be made as they are on this many connections.
  std::optional<uint32_t> connections = {};
};

/// Thrown to let the host draw progress, cancel, or serve another job.
struct Pause {};

/// Thrown for the answer of the job's oldest subjob.
struct Wait {};

struct Subjob {
  std::string assignment;
  uint64_t weight = 0;
};

/// What a job and its host tell each other about subjobs; see job/subjobs.hpp.
struct SubjobExchange {
  /// Of a job that is itself a subjob.
  std::string assignment;
  std::string answer;
  /// How many subjobs may be under way at once.
  uint32_t lookahead = 0;
  /// Handed over after every step.
  bool dropsAll = false;
  std::vector<Subjob> starting;
  /// The answer that the job waited for.
  std::optional<std::string> delivered;
};

class Work;

/// Confines a job to the bytes that a plan fetches, so that a range missing from the plan fails loudly.
class ReadPlan {
 public:
  virtual ~ReadPlan() = default;
  /// The run of planned bytes around `offset`, if it is planned.
  virtual std::optional<Span> plannedAround(uint64_t offset) const = 0;
  /// The requests to make next, which include all of the planned span `requested`. Cached bytes are left out
  /// afterwards.
  virtual Missing requestsFor(const Work& work, Span requested) = 0;
};

/// One job's context: its way to bytes, what it has to tell the host, and what keeps it going between calls. It is the
/// first parameter of every function that can suspend, spend effort or report, and nothing else refers to it.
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

  Work(ByteCache& cache, const Budgets& budgets) : cache_(cache), budgets_(budgets) {}
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;

  const Budgets& budgets() const [[clang::lifetimebound]] { return budgets_; }
  bool isSubjob() const { return !subjobs.assignment.empty(); }

  /// The span as one piece of memory, if all of it is cached. A span outside the file is the fault "out-of-bounds".
  std::optional<CachedBytes> find(const Source& source, Span span);
  /// As many bytes from the span's start as lie in one piece of memory; perhaps none.
  CachedBytes peek(const Source& source, Span span);
  /// Throws Missing for the span, and for what follows it up to `readAheadTo`.
  [[noreturn]] void ask(const Source& source, MissingRange range, uint64_t readAheadTo = 0) const;
  CachedBytes require(const Source& source, Span span, Phase phase, std::string_view why);
  /// The parts of a span that are not cached.
  std::vector<Span> missingFrom(const Source& source, Span span) const { return cache_.missingFrom(source.id, span); }
  /// Every byte fetched so far, whether or not it is still cached.
  const SpanSet& everRead(const Source& source) const { return cache_.everRead(source.id); }

  /// Counts effort, in units of about one byte decoded.
  void spend(uint64_t effort) { spent_ += effort; }
  /// Pauses if enough effort has built up. Call it only where progress has just been saved, or the job never ends.
  void checkpoint(std::string_view what, uint64_t done, uint64_t total) {
    if (spent_ + output.size() * kEffortOfOutputByte < budgets_.stepEffort) [[likely]]
      return;
    progress = {std::string(what), done, total};
    spent_ = 0;
    pins.clear();
    heldBefore_ = std::exchange(held_, {});
    throw Pause{};
  }

  /// Keeps something in which the job saves its progress from being evicted, through the next pause and until the one
  /// after. By then the job, called again, has come back to it if it is still needed.
  void hold(std::shared_ptr<const void> state) {
    if (held_.empty() || held_.back() != state) held_.push_back(std::move(state));
  }

  /// JSON Lines or raw bytes; handed over and emptied after every step.
  std::string output;
  /// Faults that were worked around but spoil the output, and remarks that do not.
  std::vector<Fault> faults;
  std::vector<std::string> warnings;
  Progress progress;
  std::optional<Cost> cost;
  ReadPlan* plan = nullptr;
  SubjobExchange subjobs;
  /// Bytes used since the last pause. They are not evicted, so calling the job again always gets further.
  Pins pins;

 private:
  static constexpr uint64_t kEffortOfOutputByte = 16;

  void admit(const Source& source, Span span) const;

  ByteCache& cache_;
  Budgets budgets_;
  uint64_t spent_ = 0;
  Pins held_;
  Pins heldBefore_;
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
