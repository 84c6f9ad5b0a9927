#pragma once

#include <cstddef>
#include <cstdint>

namespace underlay::trial {

/// What trials need and the core lacks. The program that embeds the core fills it in.
struct Host {
  /// As `compressPage` in tools/third-party/compressors. Without it, no trial is made.
  size_t (*compress)(int32_t codec, int level, const uint8_t* from, size_t size, uint8_t* to, size_t room) = nullptr;
  /// A clock, to time decoding. Without it, no time is given.
  double (*milliseconds)() = nullptr;
};

inline Host host;

}  // namespace underlay::trial
