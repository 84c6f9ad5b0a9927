#include "values/extremes.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "support/random.hpp"

namespace underlay::testing {
namespace {

template <class T>
void checkAgainstSorting(Order order) {
  using Limits = std::numeric_limits<T>;
  const std::array edges{Limits::quiet_NaN(), Limits::infinity(), Limits::max(), Limits::lowest()};
  Random random(sizeof(T));
  for (int turn = 0; turn < 400; ++turn) {
    // Long runs of one edge value, with a few others among them.
    std::vector<T> values(random.below(300), edges[random.below(edges.size())]);
    for (uint32_t left = values.empty() ? 0 : random.below(turn % 2 == 0 ? 3 : 600); left > 0; --left) {
      values[random.below(values.size())] = std::bit_cast<std::array<T, 8 / sizeof(T)>>(random.bits(64))[0];
    }
    std::vector<T> sorted = values;
    const size_t nans = std::erase_if(sorted, [](T value) { return std::isnan(value); });
    std::ranges::sort(sorted);

    const Batch batch{static_cast<uint32_t>(values.size()), sizeof(T), reinterpret_cast<const uint8_t*>(values.data())};
    const Extremes found = extremesOf(order, batch);
    REQUIRE(found.nans == nans);
    REQUIRE(found.min.has_value() == !sorted.empty());
    if (!found.min || !found.max) continue;
    REQUIRE(load<T>(found.min->data()) == sorted.front());
    REQUIRE(load<T>(found.max->data()) == sorted.back());
  }
}

TEST_CASE("the extremes of numbers are the ends of their sorted list") {
  checkAgainstSorting<int32_t>(Order::Int32);
  checkAgainstSorting<uint32_t>(Order::UInt32);
  checkAgainstSorting<int64_t>(Order::Int64);
  checkAgainstSorting<uint64_t>(Order::UInt64);
  checkAgainstSorting<float>(Order::Float);
  checkAgainstSorting<double>(Order::Double);
}

TEST_CASE("the extremes of strings are found past a shared prefix, and past zeros") {
  Random random(1);
  for (int turn = 0; turn < 2000; ++turn) {
    std::vector<std::string> strings(1 + random.below(6));
    std::vector<ByteView> views;
    for (std::string& string : strings) {
      for (uint32_t left = random.below(12); left > 0; --left) string += random.below(8) > 0 ? '\0' : '\xff';
      views.push_back({asBytes(string).data(), static_cast<uint32_t>(string.size())});
    }
    const Extremes found = extremesOf(Order::Lexical, {static_cast<uint32_t>(views.size()), 0, nullptr, views.data()});
    REQUIRE(asText(found.min.value_or(Bytes{})) == std::ranges::min(strings));
    REQUIRE(asText(found.max.value_or(Bytes{})) == std::ranges::max(strings));
  }
}

}  // namespace
}  // namespace underlay::testing
