#pragma once

#include <array>

#include "thrift/compact.hpp"

namespace underlay::thrift {

/// The length of the struct that `bytes` begin with, or 0 to leave the question to skip(), which names what is wrong.
/// It checks bounds once a value and knows only the forms that writers use, so it also answers 0 for a sound struct
/// that has a map, a field id written out or a very long string, or that ends within a few bytes of the last.
size_t skimStruct(Bytes bytes);

/// Where the fields of one skimmed struct are.
class FieldPlaces {
 public:
  /// The bytes from a field's value on; empty if there is no field of this id and type.
  Bytes find(Bytes skimmed, int32_t key) const {
    const int32_t id = key / 16;
    if ((present_ >> id & 1) == 0 || (skimmed[starts_[id] - 1] & 15) != key % 16) return {};
    return skimmed.subspan(starts_[id]);
  }
  int32_t lastId() const { return id_; }
  /// False if the id is too large to keep.
  bool add(uint8_t header, size_t start) {
    id_ += header >> 4;
    if (id_ >= 32) return false;
    present_ |= 1U << id_;
    starts_[id_] = start;
    return true;
  }

 private:
  int32_t id_ = 0;
  uint32_t present_ = 0;
  std::array<size_t, 32> starts_;
};

/// The same, and notes the fields of the struct and of its member `innerId`, which must be the only one that nests.
size_t skimStruct(Bytes bytes, FieldPlaces& outer, int32_t innerId, FieldPlaces& inner);

}  // namespace underlay::thrift
