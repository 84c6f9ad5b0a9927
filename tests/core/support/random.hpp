#pragma once

#include <random>

#include "support/both_observers.hpp"

namespace underlay::testing {

/// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint32_t below(uint64_t bound) { return static_cast<uint32_t>(engine_() % bound); }
  uint64_t bits(unsigned count) { return count == 0 ? 0 : engine_() >> (64 - count); }
  std::string string(size_t size) {
    std::string out;
    while (out.size() < size) out += static_cast<char>(bits(8));
    return out;
  }
  /// Cut short, or with a few bytes changed; most often near the start, where headers are.
  ByteString damaged(ByteString bytes) {
    if (bytes.empty()) return bytes;
    if (below(4) == 0) return {bytes.begin(), bytes.begin() + below(bytes.size())};
    for (uint32_t left = 1 + below(3); left > 0; --left) {
      bytes[below(1 + below(bytes.size()))] = static_cast<uint8_t>(bits(8));
    }
    return bytes;
  }

 private:
  std::mt19937_64 engine_;
};

/// "0a ff" as bytes.
inline ByteString fromHex(std::string_view digits) {
  std::string packed(digits);
  std::erase(packed, ' ');
  ByteString bytes;
  for (size_t i = 0; i < packed.size(); i += 2) {
    bytes.push_back(static_cast<uint8_t>(std::stoi(packed.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

}  // namespace underlay::testing
