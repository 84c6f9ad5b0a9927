#include "job/byte_cache.hpp"

#include <catch2/catch_test_macros.hpp>

#include "job/work.hpp"
#include "support/faults.hpp"

namespace underlay {
namespace {

constexpr uint64_t kFar = 5ULL << 32;

uint8_t byteAt(uint64_t offset) { return offset % 251; }

struct Cache {
  explicit Cache(Budgets budgets = {}) : bytes(budgets), work(bytes, budgets) {}

  Source add(uint64_t size, bool remote = false) {
    const Source source{++lastFile, size, remote};
    bytes.add(source);
    return source;
  }
  /// Leaves the bytes unpinned.
  void supply(const Source& source, Span span) {
    uint64_t offset = span.start;
    for (uint8_t& byte : bytes.reserve(span.size())) byte = byteAt(offset++);
    Pins pins;
    bytes.commit(source.id, span.start, pins);
  }

  ByteCache bytes;
  Work work;
  FileId lastFile = kNoFile;
};

TEST_CASE("absent bytes are absent, and pieces that meet are read as one") {
  Cache cache;
  const Source source = cache.add(kFar + 1000);
  cache.supply(source, {kFar, kFar + 100});
  cache.supply(source, {kFar + 200, kFar + 300});
  CHECK_FALSE(cache.work.find(source, {kFar + 50, kFar + 250}));
  CHECK(cache.work.missingFrom(source, {kFar + 50, kFar + 250}) == std::vector<Span>{{kFar + 100, kFar + 200}});
  CHECK_THROWS_AS(cache.work.require(source, {kFar + 50, kFar + 250}, Phase::Data, ""), Missing);

  cache.supply(source, {kFar + 90, kFar + 210});
  for (const Span span : {Span{kFar + 50, kFar + 250}, Span{kFar + 95, kFar + 105}}) {
    const CachedBytes cached = cache.work.require(source, span, Phase::Data, "");
    REQUIRE(cached.span() == span);
    for (uint64_t at = span.start; at < span.end; ++at) REQUIRE(cached.at({at, at + 1})[0] == byteAt(at));
  }
  CHECK(testing::faultOf([&] { cache.work.find(source, {kFar, kFar + 1001}); }).code == "out-of-bounds");
}

TEST_CASE("a large block is joined to its small neighbours without being copied") {
  const Span large{kFar + 100, kFar + (9 << 20)};
  Cache cache;
  const Source source = cache.add(large.end + 100);
  for (const Span piece : {Span{kFar, large.start}, large, Span{large.end, large.end + 100}})
    cache.supply(source, piece);
  const CachedBytes alone = cache.work.require(source, large, Phase::Data, "");
  const CachedBytes joined = cache.work.require(source, {kFar + 10, large.end + 90}, Phase::Data, "");
  CHECK(joined.at(large).data() == alone.bytes.data());
  for (const uint64_t at : {kFar + 10, large.start - 1, large.start, large.end - 1, large.end, large.end + 89})
    CHECK(joined.at({at, at + 1})[0] == byteAt(at));
}

TEST_CASE("old bytes are evicted unless someone holds them") {
  constexpr uint64_t kBlock = 1 << 20;
  Cache cache;
  const Source source = cache.add(100 * kBlock);
  cache.supply(source, {0, kBlock});
  const CachedBytes kept = cache.work.require(source, {0, 10}, Phase::Data, "");
  for (uint64_t block = 1; block < 40; ++block) cache.supply(source, {block * kBlock, (block + 1) * kBlock});
  CHECK(cache.work.find(source, {0, 10}));
  CHECK_FALSE(cache.work.find(source, {kBlock, kBlock + 10}));
  CHECK(cache.work.everRead(source).covers({0, 40 * kBlock}));
}

TEST_CASE("files share one budget, of which local ones get a part") {
  Cache cache({.cachedBytes = 300, .cachedLocalBytes = 100});
  const Source first = cache.add(1000, true);
  const Source second = cache.add(1000, true);
  const Source local = cache.add(1000);
  const auto isCached = [&](const Source& source, Span span) { return cache.work.missingFrom(source, span).empty(); };
  cache.supply(first, {0, 100});
  CHECK_FALSE(isCached(second, {0, 100}));
  cache.supply(second, {0, 100});
  cache.supply(local, {0, 100});
  cache.supply(local, {100, 200});
  cache.bytes.trim();
  CHECK(isCached(first, {0, 100}));
  CHECK(cache.work.missingFrom(local, {0, 200}) == std::vector<Span>{{0, 100}});
  cache.supply(second, {100, 200});
  cache.bytes.trim();
  CHECK_FALSE(isCached(first, {0, 100}));
  CHECK(isCached(second, {0, 200}));
}

TEST_CASE("an edit covers cached and later bytes, and undoing it asks for the original") {
  Cache cache;
  const Source source = cache.add(1000);
  cache.supply(source, {0, 100});
  cache.bytes.setEdits(source.id, {{5, 0xee}, {500, 0xdd}});
  cache.supply(source, {400, 600});
  CHECK(cache.work.require(source, {5, 6}, Phase::Data, "").bytes[0] == 0xee);
  CHECK(cache.work.require(source, {500, 501}, Phase::Data, "").bytes[0] == 0xdd);
  cache.bytes.setEdits(source.id, {{500, 0xdd}});
  CHECK_FALSE(cache.work.find(source, {5, 6}));
}

TEST_CASE("a set of spans joins those that touch") {
  SpanSet set;
  for (const Span span : {Span{10, 20}, Span{30, 40}, Span{20, 25}, Span{38, 50}}) set.add(span);
  CHECK(set.within({0, 100}) == std::vector<Span>{{10, 25}, {30, 50}});
  CHECK(set.missingFrom({12, 60}) == std::vector<Span>{{25, 30}, {50, 60}});
  CHECK_FALSE(set.covers({24, 26}));
}

}  // namespace
}  // namespace underlay
