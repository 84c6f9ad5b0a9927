#include "job/byte_cache.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/faults.hpp"

namespace underlay {
namespace {

constexpr uint64_t kFar = 5ULL << 32;

uint8_t byteAt(uint64_t offset) { return offset % 251; }

void supply(ByteCache& source, Span span) {
  uint64_t offset = span.start;
  for (uint8_t& byte : source.reserve(span.size())) byte = byteAt(offset++);
  source.commit(span.start);
}

TEST_CASE("absent bytes are absent, and pieces that meet are read as one") {
  ByteCache source(kFar + 1000, false);
  supply(source, {kFar, kFar + 100});
  supply(source, {kFar + 200, kFar + 300});
  CHECK_FALSE(source.find({kFar + 50, kFar + 250}));
  CHECK(source.missingFrom({kFar + 50, kFar + 250}) == std::vector<Span>{{kFar + 100, kFar + 200}});
  CHECK_THROWS_AS(source.require({kFar + 50, kFar + 250}, Phase::Data, ""), Missing);

  supply(source, {kFar + 90, kFar + 210});
  for (const Span span : {Span{kFar + 50, kFar + 250}, Span{kFar + 95, kFar + 105}}) {
    const CachedBytes cached = source.require(span, Phase::Data, "");
    REQUIRE(cached.span() == span);
    for (uint64_t at = span.start; at < span.end; ++at) REQUIRE(cached.at({at, at + 1})[0] == byteAt(at));
  }
  CHECK(testing::faultOf([&] { source.find({kFar, kFar + 1001}); }).code == "out-of-bounds");
}

TEST_CASE("a large block is joined to its small neighbours without being copied") {
  const Span large{kFar + 100, kFar + (9 << 20)};
  ByteCache source(large.end + 100, false);
  for (const Span piece : {Span{kFar, large.start}, large, Span{large.end, large.end + 100}}) supply(source, piece);
  const CachedBytes alone = source.require(large, Phase::Data, "");
  const CachedBytes joined = source.require({kFar + 10, large.end + 90}, Phase::Data, "");
  CHECK(joined.at(large).data() == alone.bytes.data());
  for (const uint64_t at : {kFar + 10, large.start - 1, large.start, large.end - 1, large.end, large.end + 89})
    CHECK(joined.at({at, at + 1})[0] == byteAt(at));
}

TEST_CASE("old bytes are evicted unless someone holds them") {
  constexpr uint64_t kBlock = 1 << 20;
  ByteCache source(100 * kBlock, false);
  supply(source, {0, kBlock});
  const CachedBytes kept = source.require({0, 10}, Phase::Data, "");
  for (uint64_t block = 1; block < 40; ++block) supply(source, {block * kBlock, (block + 1) * kBlock});
  CHECK(source.find({0, 10}));
  CHECK_FALSE(source.find({kBlock, kBlock + 10}));
  CHECK(source.everRead().covers({0, 40 * kBlock}));
}

TEST_CASE("an edit covers cached and later bytes, and undoing it asks for the original") {
  ByteCache source(1000, false);
  supply(source, {0, 100});
  source.setEdits({{5, 0xee}, {500, 0xdd}});
  supply(source, {400, 600});
  CHECK(source.require({5, 6}, Phase::Data, "").bytes[0] == 0xee);
  CHECK(source.require({500, 501}, Phase::Data, "").bytes[0] == 0xdd);
  source.setEdits({{500, 0xdd}});
  CHECK_FALSE(source.find({5, 6}));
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
