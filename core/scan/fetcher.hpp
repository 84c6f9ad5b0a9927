#pragma once

#include <map>

#include "format/file.hpp"
#include "simulate/plan.hpp"

namespace underlay {

/// The most that a real read takes in one go before it has seen any data: a longer tail is fetched later, in windows.
inline constexpr uint64_t kLongestMetadataRead = 32 << 20;

/// Turns a plan's requests into real ones. A round that fits a window is made exactly as planned; a larger one is
/// fetched a window at a time as decoding advances, so memory does not grow with the file.
class Fetcher final : public ReadPlan {
 public:
  Fetcher(const File& file, Plan plan);

  const Plan& plan() const [[clang::lifetimebound]] { return plan_; }
  std::optional<Span> plannedAround(uint64_t offset) const override;
  Missing requestsFor(const Work& work, Span requested) override;

  /// Makes the footer and index rounds, and keeps their bytes, since they may include pages. Throws Missing.
  void fetchMetadata(Work& work, std::vector<CachedBytes>& kept) const;
  /// Makes the requests that bring a planned span, and keeps its bytes. Throws Missing.
  void fetch(Work& work, Span span, std::vector<CachedBytes>& kept);
  /// Makes the requests that decoding never needed, such as those that only bridge a gap left by range coalescing.
  /// Throws Missing or Pause.
  void fetchRest(Work& work);

 private:
  /// Bytes of a request that no earlier one has.
  struct Share {
    Span span;
    const Request* request = nullptr;
  };

  MissingRange missingRangeFor(const Request& request, Span part, bool evenIfCached = false) const;

  const File& file_;
  Plan plan_;
  /// In the file's order.
  std::vector<Share> byOffset_;
  /// The bytes that a request shares with earlier ones, until they have been asked for again.
  std::map<const Request*, std::vector<Span>> repeats_;
  /// How far fetchRest has come, in requests and as an offset.
  size_t finished_ = 0;
  uint64_t reached_ = 0;
};

}  // namespace underlay
