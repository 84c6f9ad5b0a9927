#include "simulate/plan.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace underlay;

namespace {

using Spans = std::vector<Span>;

RequestedRanges wanting(const Spans& spans) {
  std::vector<RequestedRange> requested;
  for (const Span span : spans) requested.push_back({span});
  return sortedRanges(std::move(requested));
}

/// The requests of a round that follows one for `cached`.
Spans requestsFor(const Spans& spans, const Strategy& strategy, const Spans& cached = {}) {
  Plan plan{{}, {}};
  plan.addRound(Phase::Footer, wanting(cached));
  plan.strategy = strategy;
  plan.addRound(Phase::Data, wanting(spans));
  Spans requests;
  for (const Request& request : std::span(plan.requests).subspan(cached.size())) requests.push_back(request.span);
  return requests;
}

}  // namespace

TEST_CASE("the gap decides what is merged") {
  const Spans spans{{30, 40}, {0, 10}, {5, 12}, {12, 20}};
  CHECK(requestsFor(spans, {}) == Spans{{0, 12}, {12, 20}, {30, 40}});
  CHECK(requestsFor(spans, {.gap = 0}) == Spans{{0, 20}, {30, 40}});
  CHECK(requestsFor(spans, {.gap = 9}) == Spans{{0, 20}, {30, 40}});
  CHECK(requestsFor(spans, {.gap = 10}) == Spans{{0, 40}});
  CHECK(requestsFor(spans, {.gap = 10, .longestMerge = 39}) == Spans{{0, 20}, {30, 40}});
}

TEST_CASE("cached bytes are dropped before merging and after") {
  CHECK(requestsFor({{0, 10}, {90, 100}}, {.gap = 100}, {{80, 100}}) == Spans{{0, 10}});
  CHECK(requestsFor({{0, 10}, {90, 100}}, {.gap = 100}, {{40, 50}}) == Spans{{0, 40}, {50, 100}});
  CHECK(requestsFor({{0, 100}, {5, 8}}, {}, {{10, 50}}) == Spans{{0, 10}, {50, 100}});
}

TEST_CASE("a request takes the connection that is free first, and a round waits for the one before") {
  Plan plan{{.connections = 2}, {.latencyUs = 100, .bandwidth = 1'000'000}};
  plan.addRound(Phase::Index, wanting({{0, 500}, {1000, 1010}, {2000, 2020}}));
  plan.addRound(Phase::Index, wanting({{0, 10}}));
  plan.addRound(Phase::Data, wanting({{3000, 3001}}));
  std::vector<std::array<uint64_t, 4>> times;
  for (const Request& each : plan.requests) times.push_back({each.round, each.connection, each.startUs, each.endUs});
  CHECK(times == decltype(times){{0, 0, 0, 600}, {0, 1, 0, 110}, {0, 1, 110, 230}, {1, 0, 600, 701}});
  CHECK(plan.elapsedUs == 701);
  CHECK(plan.waits == 2);
}

TEST_CASE("transfer time rounds up, and does not overflow") {
  CHECK(Network{}.transferUs(1) == 1);
  CHECK(Network{}.transferUs(101) == 2);
  CHECK(Network{}.transferUs(100'000'000'000'000) == 1'000'000'000'000);
  CHECK(Network{.bandwidth = 0}.transferUs(1000) == 0);
}
