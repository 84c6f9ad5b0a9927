#pragma once

#include <string>

#include "bytes/span.hpp"
#include "bytes/wide.hpp"

namespace underlay {

/// Where a codec writes. Buffer::kSlack writable bytes follow `end`.
struct Output {
  uint8_t* begin;
  uint8_t* end;

  size_t size() const { return static_cast<size_t>(end - begin); }
};

/// Appends `count` bytes that begin `distance` back, which is at least 1. They may run into what is being written.
inline void copyMatch(uint8_t* to, size_t distance, size_t count) {
  // A repeat with a short period is also one with twice that period.
  while (distance < kWideStep) {
    copyStep(to, to - distance);
    if (count <= distance) return;
    to += distance;
    count -= distance;
    distance *= 2;
  }
  copyWide(to, to - distance, count);
}

// A codec says what is wrong with its stream; decompress() adds which codec that is.

[[noreturn]] void throwBadStream(std::string reason, Span span);
[[noreturn]] void throwBadDistance(uint64_t distance, uint64_t produced, Span span);
[[noreturn]] void throwTooMuchOutput(uint64_t declared, Span span);
[[noreturn]] void throwWrongSize(uint64_t produced, uint64_t declared, Span span);

}  // namespace underlay
