#pragma once

#include "bytes/fault.hpp"
#include "bytes/span.hpp"

namespace underlay {

inline constexpr size_t kLongestVarint = 10;

/// Reads forward through bytes and never past them. Positions count from `base`, so a fault names its real place.
class [[gsl::Pointer]] Cursor {
 public:
  explicit Cursor(Bytes bytes, uint64_t base = 0)
      : at_(bytes.data()), end_(at_ + bytes.size()), limit_(base + bytes.size()) {}

  uint64_t position() const { return limit_ - remaining(); }
  size_t remaining() const { return static_cast<size_t>(end_ - at_); }
  Bytes rest() const { return {at_, end_}; }
  Span restSpan() const { return {position(), limit_}; }
  Span since(uint64_t start) const { return {start, position()}; }

  void expect(uint64_t count) const {
    if (count > remaining()) [[unlikely]]
      throwTruncated(count, restSpan());
  }
  uint8_t byte() {
    expect(1);
    return *at_++;
  }
  Bytes take(uint64_t count) {
    expect(count);
    const Bytes taken{at_, static_cast<size_t>(count)};
    at_ += count;
    return taken;
  }
  /// Takes `count` bytes as a cursor of their own, with the same positions.
  Cursor section(uint64_t count) {
    const uint64_t start = position();
    return Cursor(take(count), start);
  }
  template <class T>
  T fixed() {
    return load<T>(take(sizeof(T)).data());
  }
  uint64_t varint() {
    if (at_ != end_ && *at_ < 0x80) [[likely]]
      return *at_++;
    const Varint read = longVarint(at_, end_, limit_);
    at_ = read.end;
    return read.value;
  }
  int64_t zigzag() {
    const uint64_t value = varint();
    return static_cast<int64_t>((value >> 1) ^ (0 - (value & 1)));
  }

 private:
  struct Varint {
    uint64_t value;
    const uint8_t* end;
  };

  // Static, so that the cursor's address does not escape and it can stay in registers.
  [[noreturn]] static void throwTruncated(uint64_t wanted, Span rest);
  static Varint longVarint(const uint8_t* start, const uint8_t* end, uint64_t limit);

  const uint8_t* at_;
  const uint8_t* end_;
  uint64_t limit_;
};

}  // namespace underlay
