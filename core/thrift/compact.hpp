#pragma once

#include <vector>

#include "bytes/cursor.hpp"

/// The Thrift compact protocol. Its faults are "bad-thrift", "bad-varint", "over-limit" and kTruncated.
namespace underlay::thrift {

enum class Wire : uint8_t { Stop, True, False, I8, I16, I32, I64, Double, Binary, List, Set, Map, Struct, Uuid };

std::string_view nameOf(Wire wire);
inline bool isBool(Wire wire) { return wire == Wire::True || wire == Wire::False; }
inline bool isVarint(Wire wire) { return wire >= Wire::I16 && wire <= Wire::I64; }
inline bool isList(Wire wire) { return wire == Wire::List || wire == Wire::Set; }

/// A field is known by its id and its type together: an id has been reused with another type.
constexpr int32_t keyOf(int32_t id, Wire wire) {
  return id * 16 + static_cast<int32_t>(wire == Wire::False ? Wire::True : wire);
}

struct Field {
  int32_t id = 0;
  Wire wire = Wire::Stop;

  int32_t key() const { return keyOf(id, wire); }
  /// A boolean field's value is its type.
  bool truth() const { return wire == Wire::True; }
};

struct ListHeader {
  uint32_t size = 0;
  Wire element = Wire::Stop;
};

[[noreturn]] void throwBadType(uint8_t type, uint64_t at);
[[noreturn]] void throwLongList(uint64_t size, uint64_t at, Span rest);

inline Field readField(Cursor& cursor, int32_t previousId) {
  const uint8_t header = cursor.byte();
  const uint8_t type = header & 15;
  if (type > static_cast<uint8_t>(Wire::Uuid) || (type == 0 && header != 0)) [[unlikely]] {
    throwBadType(type, cursor.position() - 1);
  }
  if (header == 0) return {};
  const int32_t delta = header >> 4;
  return {static_cast<int16_t>(delta != 0 ? previousId + delta : cursor.zigzag()), static_cast<Wire>(type)};
}

/// The size is checked against the bytes left, as every element takes at least one.
inline ListHeader readListHeader(Cursor& cursor) {
  const uint64_t start = cursor.position();
  const uint8_t header = cursor.byte();
  const uint8_t type = header & 15;
  const uint64_t size = header >> 4 == 15 ? cursor.varint() : header >> 4;
  // fastparquet writes an empty list with no element type.
  if (size > 0 && (type == 0 || type > static_cast<uint8_t>(Wire::Uuid))) [[unlikely]]
    throwBadType(type, start);
  if (size > cursor.remaining()) [[unlikely]]
    throwLongList(size, start, cursor.restSpan());
  return {static_cast<uint32_t>(size), static_cast<Wire>(type)};
}

inline Bytes readBinary(Cursor& cursor) { return cursor.take(cursor.varint()); }
inline std::string_view readString(Cursor& cursor) { return asText(readBinary(cursor)); }
template <class T>
T readAs(Cursor& cursor) {
  return static_cast<T>(cursor.zigzag());
}

/// Passes over one value. Only as an element does a boolean have a byte of its own.
void skip(Cursor& cursor, Wire wire, bool asElement = false);

/// Calls `onField(field)` for each field. It reads the value and returns true, or returns false to have it skipped.
template <class OnField>
void readStruct(Cursor& cursor, OnField&& onField) {
  for (Field field = readField(cursor, 0); field.wire != Wire::Stop; field = readField(cursor, field.id)) {
    if (!onField(field)) skip(cursor, field.wire);
  }
}

/// Moves to the value of one field of the struct at the cursor; false if there is none.
bool seekField(Cursor& cursor, int32_t key, int32_t previousId = 0);

/// Reads a list's header, and refuses elements of another type than `element`.
uint32_t openList(Cursor& cursor, Wire element);

template <class Read>
auto readList(Cursor& cursor, Wire element, Read&& read) {
  std::vector<decltype(read(cursor))> items;
  for (uint32_t left = openList(cursor, element); left > 0; --left) items.push_back(read(cursor));
  return items;
}

/// The id of the member that a union holds, or 0; what the member contains is skipped.
int32_t readUnionId(Cursor& cursor);

}  // namespace underlay::thrift
