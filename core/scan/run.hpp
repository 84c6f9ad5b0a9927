#pragma once

#include "job/subjobs.hpp"
#include "scan/fetcher.hpp"
#include "scan/scanner.hpp"
#include "simulate/best.hpp"

namespace underlay {

struct ScanOptions {
  /// With `search`, only a fallback for what the search does not decide.
  Strategy strategy;
  /// Set to look for the best strategy that agrees with these.
  std::optional<Choices> search;
  Network network;
  bool footerOnly = false;
};

struct ScanResult {
  Plan plan;
  /// Why the plan won, after a search.
  std::string why = {};
};

/// Plans without reading any data. Throws Missing or Pause, and carries on where it stopped.
class Simulation {
 public:
  /// The arguments must outlive it.
  Simulation(Planner& planner, const ScanOptions& options, const Matched* matched = nullptr);
  ScanResult run(Work& work);

 private:
  Planner& planner_;
  const ScanOptions& options_;
  const Matched* matched_;
  std::optional<BestSearch> search_;
};

/// Plans, makes the plan's requests, and decodes from those bytes alone.
class Run {
 public:
  /// What one row group turned out to hold.
  struct GroupCount {
    uint32_t rowGroup = 0;
    uint64_t matches = 0;
    /// For each predicate, the rows that pass it among those decoded.
    std::vector<uint64_t> passing;
  };

  /// The arguments must outlive it.
  Run(Planner& planner, const ScanOptions& options, bool checksums);
  /// Throws Missing or Pause, and carries on where it stopped.
  ScanResult run(Work& work);
  /// In place of `run`, in a subjob.
  void runSubjob(Work& work);

  uint64_t matches() const;
  /// Of the row groups in which the condition was evaluated.
  const std::vector<GroupCount>& counts() const [[clang::lifetimebound]] { return found_.counts; }
  /// One a column of the schema, if they were asked for.
  const std::vector<ColumnChecksum>& checksums() const [[clang::lifetimebound]] { return found_.checksums; }

 private:
  enum class Step : uint8_t { Metadata, Plan, Scan, Replan, ScanRest, Drain };
  /// What decoding has found. It is also a subjob's answer.
  struct Found {
    std::vector<GroupCount> counts;
    std::vector<ColumnChecksum> checksums;
    std::vector<RequestedRange> matchedChunks;
    std::vector<RequestedRange> matchedPages;
    std::string contradiction;
    std::vector<std::string> warnings;
  };

  void fetchMetadata(Work& work);
  void guessMatches(Work& work);
  void adopt(Work& work, ScanResult result);
  /// False if a page contradicts the page index. The run is then back at its first step, and will do without.
  bool scan(Work& work, const RequestedRanges& requested);
  void beginScanner();
  /// Nothing where the round is better decoded here.
  std::optional<Subjobs> divide(const Work& work) const;
  std::string assign(Work& work, Span items);
  /// Returns a message if a page contradicts the page index.
  std::string scanBySubjobs(Work& work);
  void noteMatches(uint32_t rowGroup, const RowMatcher& matcher);
  void requestOtherColumns(uint32_t rowGroup, const std::function<bool(Span)>& holdsMatch);
  void publishMatched();

  Planner& planner_;
  const ScanOptions& options_;
  Step step_ = Step::Metadata;
  std::vector<CachedBytes> metadata_;
  std::optional<Simulation> simulation_;
  std::optional<Fetcher> fetcher_;
  std::string why_;
  /// The round that is being decoded, by one of the two after it.
  RequestedRanges scanning_;
  std::optional<Scanner> scanner_;
  std::optional<Subjobs> subjobs_;
  /// The bytes of each subjob that is under way.
  std::vector<std::vector<CachedBytes>> lent_;
  Found found_;
  Matched matched_;
};

}  // namespace underlay
