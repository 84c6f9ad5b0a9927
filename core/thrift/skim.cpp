#include "thrift/skim.hpp"

namespace underlay::thrift {
namespace {

/// The most that one step reads before bounds are checked again: a field's header and a varint.
constexpr size_t kLongestStep = 1 + kLongestVarint;
constexpr size_t kDeepest = 16;

class Skimmer {
 public:
  explicit Skimmer(Bytes bytes) : data_(bytes.data()), last_(bytes.size() - kLongestStep) {}

  /// `onField(depth, header, start of the value)` returns false to give up.
  template <class OnField>
  [[gnu::always_inline]] size_t run(OnField onField) {
    // For each struct around this one, how many more like it follow in its list.
    std::array<uint8_t, kDeepest> outer;
    size_t depth = 0;
    uint8_t following = 0;
    while (at_ < last_) {
      const uint8_t header = data_[at_++];
      const auto wire = static_cast<Wire>(header & 15);
      if (header < 16) {
        if (header != 0) return 0;
        if (following > 0) {
          --following;
        } else if (depth > 0) {
          following = outer[--depth];
        } else {
          return at_;
        }
      } else if (!onField(depth, header, at_)) {
        return 0;
      } else if (isVarint(wire)) {
        if (!passVarint()) return 0;
      } else if (wire == Wire::Binary) {
        if (!passBinary()) return 0;
      } else if (wire == Wire::Struct || wire == Wire::List) {
        const int structs = wire == Wire::Struct ? 1 : enterList();
        if (structs == 0) continue;
        if (structs < 0 || depth == kDeepest) return 0;
        outer[depth++] = following;
        following = static_cast<uint8_t>(structs - 1);
      } else if (wire == Wire::Double) {
        at_ += sizeof(double);
      } else if (!isBool(wire)) {
        return 0;
      }
    }
    return 0;
  }

 private:
  [[gnu::always_inline]] bool passVarint() {
#pragma clang loop unroll(full)
    for (size_t length = 0; length < kLongestVarint; ++length) {
      if (data_[at_++] < 0x80) return true;
    }
    return false;
  }

  [[gnu::always_inline]] bool passBinary() {
    size_t length = data_[at_++];
    if (length >= 0x80) [[unlikely]] {
      if (data_[at_] >= 0x80) return false;
      length = (length & 0x7f) | size_t{data_[at_++]} << 7;
    }
    at_ += length;
    return true;
  }

  /// Passes a list of numbers or strings. Returns how many structs it holds instead, or -1 to give up.
  [[gnu::always_inline]] int enterList() {
    const auto element = static_cast<Wire>(data_[at_] & 15);
    int size = data_[at_++] >> 4;
    if (size == 15) size = data_[at_++];
    if (size >= 0x80) return -1;
    if (element == Wire::Struct) return size;
    for (; size > 0; --size) {
      if (at_ >= last_ || !(isVarint(element) ? passVarint() : element == Wire::Binary && passBinary())) return -1;
    }
    return 0;
  }

  const uint8_t* data_;
  size_t last_;
  size_t at_ = 0;
};

}  // namespace

size_t skimStruct(Bytes bytes) {
  return bytes.size() > kLongestStep ? Skimmer(bytes).run([](size_t, uint8_t, size_t) { return true; }) : 0;
}

size_t skimStruct(Bytes bytes, FieldPlaces& outer, int32_t innerId, FieldPlaces& inner) {
  if (bytes.size() <= kLongestStep) return 0;
  return Skimmer(bytes).run([&](size_t depth, uint8_t header, size_t start) {
    if (depth > 1) return true;
    if (depth == 1) return inner.add(header, start);
    const auto wire = static_cast<Wire>(header & 15);
    return outer.add(header, start) && wire != Wire::List && (wire != Wire::Struct || outer.lastId() == innerId);
  });
}

}  // namespace underlay::thrift
