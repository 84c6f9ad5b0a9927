#include "thrift/compact.hpp"

#include <array>

#include "bytes/limits.hpp"
#include "text/format.hpp"
#include "thrift/skim.hpp"

namespace underlay::thrift {
namespace {

Wire elementType(uint8_t type, uint64_t at) {
  if (type == 0 || type > static_cast<uint8_t>(Wire::Uuid)) throwBadType(type, at);
  return static_cast<Wire>(type);
}

void skipValue(Cursor& cursor, Wire wire, bool asElement, size_t depth);

void skipContainer(Cursor& cursor, Wire wire, size_t depth) {
  if (depth > limits::kNesting) {
    const uint64_t at = cursor.position();
    throwDamaged("bad-thrift", format("Thrift values nest more than {} deep at offset {}", limits::kNesting, at),
                 Span{at - 1, at});
  }
  if (wire == Wire::Struct) {
    for (Wire field; (field = readField(cursor, 0).wire) != Wire::Stop;) skipValue(cursor, field, false, depth);
  } else if (isList(wire)) {
    const ListHeader list = readListHeader(cursor);
    for (uint32_t left = list.size; left > 0; --left) skipValue(cursor, list.element, true, depth);
  } else if (uint64_t left = cursor.varint(); left > 0) {
    cursor.expect(left);
    const uint64_t at = cursor.position();
    const uint8_t types = cursor.byte();
    const std::array entry{elementType(types >> 4, at), elementType(types & 15, at)};
    for (; left > 0; --left) {
      for (const Wire half : entry) skipValue(cursor, half, true, depth);
    }
  }
}

void skipValue(Cursor& cursor, Wire wire, bool asElement, size_t depth) {
  if (isVarint(wire)) {
    cursor.varint();
  } else if (wire == Wire::Binary) {
    readBinary(cursor);
  } else if (isBool(wire)) {
    if (asElement) cursor.byte();
  } else if (wire >= Wire::List && wire <= Wire::Struct) {
    skipContainer(cursor, wire, depth + 1);
  } else {
    cursor.take(wire == Wire::I8 ? 1 : wire == Wire::Double ? 8 : 16);
  }
}

}  // namespace

std::string_view nameOf(Wire wire) {
  constexpr std::array<std::string_view, 14> kNames{"stop",   "true",   "false", "i8",  "i16", "i32",    "i64",
                                                    "double", "binary", "list",  "set", "map", "struct", "uuid"};
  return static_cast<size_t>(wire) < kNames.size() ? kNames[static_cast<size_t>(wire)] : "unknown";
}

void throwBadType(uint8_t type, uint64_t at) {
  throwDamaged("bad-thrift", format("the byte at offset {} names Thrift type {}, which no value has", at, type),
               Span{at, at + 1});
}

void throwLongList(uint64_t size, uint64_t at, Span rest) {
  throwDamaged(kTruncated,
               compared("bytes", size, rest.size(),
                        "the list at offset {} claims {expected:element}, with {actual:byte} left", at),
               Span{at, rest.end});
}

void skip(Cursor& cursor, Wire wire, bool asElement) {
  if (const size_t length = wire == Wire::Struct ? skimStruct(cursor.rest()) : 0; length > 0) [[likely]] {
    cursor.take(length);
  } else {
    skipValue(cursor, wire, asElement, 0);
  }
}

uint32_t openList(Cursor& cursor, Wire element) {
  const uint64_t start = cursor.position();
  const ListHeader list = readListHeader(cursor);
  const bool fits = list.element == element || (isBool(list.element) && isBool(element)) ||
                    (isVarint(list.element) && isVarint(element));
  if (list.size > 0 && !fits) {
    throwDamaged("bad-thrift",
                 compared("type", nameOf(element), nameOf(list.element),
                          "the list at offset {} holds {actual} values, not {expected}", start),
                 cursor.since(start));
  }
  return list.size;
}

bool seekField(Cursor& cursor, int32_t key, int32_t previousId) {
  for (auto field = readField(cursor, previousId); field.wire != Wire::Stop; field = readField(cursor, field.id)) {
    if (field.key() == key) return true;
    skip(cursor, field.wire);
  }
  return false;
}

int32_t readUnionId(Cursor& cursor) {
  int32_t id = 0;
  readStruct(cursor, [&](Field field) {
    id = field.id;
    return false;
  });
  return id;
}

}  // namespace underlay::thrift
